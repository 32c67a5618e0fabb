package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.yaml.Scalar;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows in the order of their {@code column=value} folders.
 *
 * @param folders the number of rows in each, in that order; the one folder of an unpartitioned
 *     table has no name
 */
public record Partitions(Table rows, SequencedMap<String, Long> folders) {
  private static final String EMPTY = "__HIVE_DEFAULT_PARTITION__";
  private static final int MOST = 20_000;

  public static Partitions of(
      Table table, long count, List<Scalar> columns, Function<Query, List<String>> answer) {
    SequencedMap<String, Long> folders = new LinkedHashMap<>();
    if (columns.isEmpty()) {
      folders.put("", count);
      return new Partitions(table, folders);
    }
    Span span = columns.getFirst().span();
    Term folder =
        folder(
            columns.stream()
                .map(table::column)
                .map(slot -> count == 0 ? slot.holding(Term.nothing(Sql.TEXT)) : slot)
                .toList());
    if (Terms.isConstant(folder)) {
      String sql =
          "SELECT " + folder + " FROM " + Terms.over("(SELECT 1)", Set.of(), List.of(folder));
      folders.put(answer.apply(new Query(sql, List.of(), span)).getFirst(), count);
      return new Partitions(table, folders);
    }
    String counting =
        "SELECT count(*) || ' ' || %1$s FROM r GROUP BY %1$s ORDER BY %1$s LIMIT %2$d"
            .formatted(folder, MOST + 1);
    for (String line :
        answer.apply(
            new Query(
                counting, List.of(Query.Input.of("r", table.rows(), List.of(folder))), span))) {
      String[] parts = line.split(" ", 2);
      folders.put(parts[1], Long.valueOf(parts[0]));
    }
    if (folders.size() > MOST) {
      throw Failure.data(
          String.format(
              Locale.ROOT,
              "These rows would make more than %,d partitions. Partition by a column with fewer values.",
              MOST),
          span);
    }
    return new Partitions(folders.size() == 1 ? table : sorted(table, folder, span), folders);
  }

  /** The value that a folder's name stands for; empty for null. */
  public static Optional<String> valueOf(String folder) {
    String value = folder.substring(folder.indexOf('=') + 1);
    return value.equals(EMPTY)
        ? Optional.empty()
        : Optional.of(URLDecoder.decode(value, StandardCharsets.UTF_8));
  }

  private static Term folder(List<Slot> columns) {
    List<Term> texts = columns.stream().map(slot -> Stack.asText(slot.term())).toList();
    String sql =
        IntStream.range(0, texts.size())
            .mapToObj(
                i ->
                    "url_encode(%s) || '=' || coalesce(replace(url_encode(%s), '__HIVE', '%%5F_HIVE'), '%s')"
                        .formatted(Sql.text(columns.get(i).name()), texts.get(i), EMPTY))
            .collect(joining(" || '/' || "));
    return Term.of(Sql.TEXT, sql, texts);
  }

  // Within a folder the rows keep their order, which a later deduplicate may go by.
  private static Table sorted(Table table, Term folder, Span span) {
    String sql =
        "SELECT %1$s, NULL::VARCHAR, %2$s FROM r ORDER BY %3$s, %1$s"
            .formatted(
                table.space().id(),
                table.terms().stream().map(Term::id).collect(joining(", ")),
                folder);
    List<Term> terms = Stream.concat(Stream.of(folder), table.terms().stream()).toList();
    return Matching.made(
        new Query(sql, List.of(Query.Input.of("r", table.rows(), terms)), span), table);
  }
}
