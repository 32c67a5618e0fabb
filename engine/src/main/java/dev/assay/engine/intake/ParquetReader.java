package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.Volume;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads Parquet files in place, matching their columns by name and adding those in their paths. */
final class ParquetReader {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private record Footer(long rows, String schema) {}

  private record Member(int index, Path path, Map<String, String> partitions) {}

  private final Session session;
  private final Landing landing;
  private final Path root;
  private final Set<Path> plainFolders = new HashSet<>();

  ParquetReader(Session session, Landing landing, Path root) {
    this.session = session;
    this.landing = landing;
    this.root = root;
  }

  /** Reads the next files of the landing, all of which are Parquet. */
  void read(List<SourceFile> files) throws IOException {
    files.forEach(file -> refuseTables(file.path(), file.volume()));
    // A first paint should not wait for the footers of thousands of files.
    int step = landing.takesScans() ? files.size() : 16;
    Map<String, List<Member>> bySchema = new LinkedHashMap<>();
    long rows = 0;
    for (int from = 0; from < files.size() && landing.wantsMore(); from += step) {
      List<SourceFile> some = files.subList(from, Math.min(files.size(), from + step));
      Map<Path, Footer> footers =
          footers(some.stream().filter(file -> file.size() > 0).map(SourceFile::path).toList());
      for (SourceFile file : some) {
        int index = landing.nextFile(false);
        landing.detected("Parquet", Map.of());
        Footer footer = footers.get(file.path());
        if (footer != null && landing.wantsMore()) {
          long taken = Math.min(footer.rows(), landing.room());
          landing.count(taken);
          rows += taken;
          bySchema
              .computeIfAbsent(footer.schema(), _ -> new ArrayList<>())
              .add(new Member(index, file.path(), partitions(file.path())));
        }
      }
    }
    if (!bySchema.isEmpty()) {
      landing.addScan(
          together(List.copyOf(bySchema.values()), landing.wantsMore() ? "" : " LIMIT " + rows));
    }
  }

  // One scan per schema keeps the query short. Where schemas alternate, sorting restores the order.
  private Scan together(List<List<Member>> groups, String limit) {
    List<Scan> scans = groups.stream().map(this::scan).toList();
    if (scans.size() == 1 && limit.isEmpty()) {
      return scans.getFirst();
    }
    boolean alternate =
        IntStream.range(1, groups.size())
            .anyMatch(i -> groups.get(i).getFirst().index() < groups.get(i - 1).getLast().index());
    Map<Integer, Scan.Value> values = new TreeMap<>();
    for (int column = 0; column < landing.columns().names().size(); column++) {
      Optional<String> type = Union.commonType(scans, column);
      if (type.isPresent()) {
        values.put(column, new Scan.Value("p" + column, type.get()));
      }
    }
    List<String> selects = new ArrayList<>();
    for (Scan scan : scans) {
      String list =
          values.entrySet().stream()
              .map(
                  entry ->
                      Union.value(scan, entry.getKey(), entry.getValue().type())
                          + " AS "
                          + entry.getValue().sql())
              .collect(joining(", "));
      selects.add(
          "SELECT %s, %s AS part%s FROM %s"
              .formatted(
                  list, scan.file(), alternate ? ", file_row_number AS place" : "", scan.from()));
    }
    String order = alternate ? " ORDER BY part, place" : "";
    return Scan.parquet(
        "(" + String.join(" UNION ALL ", selects) + order + limit + ")",
        "part",
        values,
        Optional.empty());
  }

  private Scan scan(List<Member> members) {
    Path first = members.getFirst().path();
    List<Column> stored =
        guarded(first, () -> session.describe("SELECT * FROM " + call(List.of(first))));
    int[] columns;
    try {
      refuseLongDecimals(first, stored);
      columns = landing.columns().place(stored.stream().map(Column::name).toList(), 0);
    } catch (Unreadable e) {
      throw e.in(first);
    }
    Map<Integer, Scan.Value> values = new HashMap<>();
    for (int i = 0; i < columns.length; i++) {
      values.put(columns[i], new Scan.Value("c" + i, stored.get(i).type()));
    }
    members.stream()
        .flatMap(member -> member.partitions().keySet().stream())
        .distinct()
        .forEach(
            name -> values.putIfAbsent(landing.columns().of(name, 0), partition(members, name)));
    String aliases =
        IntStream.range(0, columns.length).mapToObj(i -> "c" + i).collect(joining(", "));
    String from = call(members.stream().map(Member::path).toList()) + " AS stored(" + aliases + ")";
    int firstIndex = members.getFirst().index();
    boolean consecutive =
        members.size() > 1 && members.getLast().index() - firstIndex == members.size() - 1;
    String file =
        consecutive
            ? firstIndex + " + CAST(file_index AS INTEGER)"
            : perFile(members, member -> String.valueOf(member.index()));
    boolean numbered =
        members.size() == 1
            && stored.stream()
                .noneMatch(column -> column.name().equalsIgnoreCase("file_row_number"));
    return Scan.parquet(from, file, values, Optional.of("file_row_number").filter(_ -> numbered));
  }

  // DuckDB would read them as doubles.
  private void refuseLongDecimals(Path file, List<Column> stored) {
    if (stored.stream().anyMatch(column -> column.type().contains("DOUBLE"))
        && session.number("SELECT max(precision) FROM parquet_schema(" + Sql.file(file) + ")")
            > 38) {
      throw new Unreadable("It has a decimal column with more digits than the limit of 38.");
    }
  }

  private static Scan.Value partition(List<Member> members, String name) {
    Function<Member, String> literal =
        member -> {
          String value = member.partitions().getOrDefault(name, NULL_PARTITION);
          return value.equals(NULL_PARTITION) ? "CAST(NULL AS VARCHAR)" : Sql.text(value);
        };
    return new Scan.Value(perFile(members, literal), Sql.TEXT);
  }

  private static String perFile(List<Member> members, Function<Member, String> literal) {
    return members.size() == 1
        ? literal.apply(members.getFirst())
        : members.stream()
            .map(literal)
            .collect(joining(", ", "[", "][CAST(file_index AS BIGINT) + 1]"));
  }

  private static String call(List<Path> files) {
    return "read_parquet(" + Sql.files(files) + ", hive_partitioning = false)";
  }

  private Map<Path, Footer> footers(List<Path> files) {
    Map<Path, Footer> footers = new HashMap<>();
    if (files.size() == 1) {
      Path file = files.getFirst();
      // No other file is known to have its schema.
      footers.put(file, new Footer(guarded(file, () -> rowsIn(file, session)), file.toString()));
    } else if (!files.isEmpty()) {
      try {
        session
            .query(
                footerQuery(files),
                row -> Map.entry(Path.of(row.string(0)), new Footer(row.number(1), row.string(2))))
            .forEach(entry -> footers.put(entry.getKey(), entry.getValue()));
      } catch (SqlError _) {
        // Halving finds the file that is at fault.
        footers.putAll(footers(files.subList(0, files.size() / 2)));
        footers.putAll(footers(files.subList(files.size() / 2, files.size())));
      }
      if (!footers.keySet().containsAll(files)) {
        throw Failure.resource(
            "Cannot read the footers of all Parquet files in " + root + ".", Span.NONE);
      }
    }
    return footers;
  }

  private static String footerQuery(List<Path> files) {
    return """
    SELECT file_name, num_rows, shape FROM parquet_file_metadata(%1$s) JOIN (
      SELECT file_name, md5(string_agg(to_json([name, type, type_length, repetition_type,
        num_children::VARCHAR, converted_type, scale::VARCHAR, precision::VARCHAR, logical_type]),
        '' ORDER BY column_id)) AS shape
      FROM parquet_schema(%1$s) GROUP BY file_name) USING (file_name)
    """
        .formatted(Sql.files(files));
  }

  static long rowsIn(Path file, Session session) {
    return session.number("SELECT num_rows FROM parquet_file_metadata(" + Sql.file(file) + ")");
  }

  static Failure damaged(Path file, SqlError cause) {
    return new Unreadable("It is damaged, unreadable or no Parquet file: " + cause.summary())
        .in(file);
  }

  private static <T> T guarded(Path file, Supplier<T> query) {
    try {
      return query.get();
    } catch (SqlError e) {
      throw damaged(file, e);
    }
  }

  // Only folders below what the source names count: the rest of a path is not data.
  private Map<String, String> partitions(Path file) {
    Map<String, String> partitions = new LinkedHashMap<>();
    for (int i = root.getNameCount(); file.startsWith(root) && i < file.getNameCount() - 1; i++) {
      String[] parts = file.getName(i).toString().split("=", 2);
      if (parts.length == 2 && !parts[0].isBlank()) {
        partitions.put(decoded(parts[0]), decoded(parts[1]));
      }
    }
    return partitions;
  }

  private static String decoded(String escaped) {
    return URLDecoder.decode(
        escaped.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"),
        StandardCharsets.UTF_8);
  }

  // A table's files include deleted and uncommitted rows, which only its log tells apart.
  private void refuseTables(Path file, Volume volume) {
    Path folder = file.equals(root) ? null : file.getParent();
    for (; folder != null && plainFolders.add(folder); folder = folder.getParent()) {
      if (!String.valueOf(folder.getFileName()).contains("=")
          && volume.isFolder(folder.resolve(DeltaTable.LOG))) {
        throw new Unreadable(
                "It is a Delta table (it has a _delta_log), whose files alone would give wrong rows. Name its own folder, with no wildcard or pattern.")
            .in(folder);
      }
    }
  }
}
