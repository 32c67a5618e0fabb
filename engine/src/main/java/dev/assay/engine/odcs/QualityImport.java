package dev.assay.engine.odcs;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.draft.Checks;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns ODCS quality checks into rules. One that allows no bad row at all quarantines those rows.
 */
final class QualityImport {
  /** ODCS's operators for one number, with SQL's. */
  static final Map<String, String> OPERATORS =
      new TreeMap<>(
          Map.of(
              "mustBe",
              "=",
              "mustNotBe",
              "<>",
              "mustBeGreaterThan",
              ">",
              "mustBeGreaterOrEqualTo",
              ">=",
              "mustBeLessThan",
              "<",
              "mustBeLessOrEqualTo",
              "<="));

  private static final Pattern EXPORTED =
      Pattern.compile(
          "(?s)SELECT count\\(\\*\\) FROM \\(SELECT \\((.*)\\) AS passes FROM source\\) AS judged WHERE passes IS (NOT TRUE|FALSE)");
  static final String NUMBER = "-?\\d+(\\.\\d+)?";

  private record Drafted(Piece.Pairs keys, boolean perRow) {
    static Drafted onAllRows(String sql) {
      return new Drafted(Piece.inline("sql", sql), false);
    }
  }

  /** What a number is held against. As text it is the SQL that follows the number. */
  private record Bound(String operator, String limit) {
    static final Bound ZERO = new Bound("=", "0");

    boolean allowsNoRow() {
      return equals(ZERO) || equals(new Bound("<=", "0"));
    }

    @Override
    public String toString() {
      return operator + " " + limit;
    }
  }

  private final Checks checks;
  private final String object;
  private final Set<String> names = new HashSet<>();

  QualityImport(Checks checks, String object) {
    this.checks = checks;
    this.object = object;
  }

  /** A name that no earlier rule has. */
  String name(String wanted) {
    String name = wanted;
    for (int number = 2; !names.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  /** {@code column} is null for a check on the whole object. */
  void add(Part check, @Nullable String column) {
    String type = check.text("type").orElse("library");
    String metric = check.text("metric").or(() -> check.text("rule")).orElse(type);
    Optional<Drafted> rule =
        switch (type) {
          case "sql" -> bound(check).map(bound -> ofQuery(check, column, bound));
          case "library" -> ofMetric(check, metric, column);
          default -> Optional.empty();
        };
    if (rule.isEmpty()) {
      check.refuse("the quality check " + check.text("name").orElse("of type " + metric));
      return;
    }
    String fallback = (column == null ? "" : column + "_") + metric;
    Piece.Pairs named =
        Piece.inline("name", name(check.text("name").or(() -> check.text("id")).orElse(fallback)))
            .and(rule.get().keys());
    check.text("dimension").ifPresent(dimension -> named.and("category", dimension));
    check
        .text("severity")
        .filter(word -> !word.equals("error"))
        .ifPresent(
            word -> {
              if (word.matches("warning|info")) {
                named.and("severity", word);
              } else {
                check.lose("severity");
              }
            });
    List<String> remarks = check.text("description").stream().toList();
    if (rule.get().perRow()) {
      checks.rowRule(named, remarks);
    } else {
      checks.datasetRule(named, remarks);
    }
  }

  static Piece.Pairs rowRule(String sql, boolean allowNull) {
    Piece.Pairs rule = Piece.inline("sql", sql);
    return allowNull ? rule.and("allow_null", "true") : rule;
  }

  private Drafted ofQuery(Part check, @Nullable String column, Bound bound) {
    String query = query(check.text("query").orElse(""), column);
    Matcher exported = EXPORTED.matcher(query);
    return exported.matches() && bound.equals(Bound.ZERO)
        ? new Drafted(rowRule(exported.group(1), exported.group(2).equals("FALSE")), true)
        : Drafted.onAllRows("SELECT (" + query + ") " + bound);
  }

  private static Optional<Drafted> ofMetric(Part check, String metric, @Nullable String column) {
    Optional<Bound> written = bound(check);
    if (written.isEmpty() && metric.equals("rowCount")) {
      return Optional.empty();
    }
    Bound bound = written.orElse(Bound.ZERO);
    boolean percent = check.text("unit").filter("percent"::equals).isPresent();
    Optional<String> passing =
        Optional.ofNullable(column).flatMap(name -> passing(check, metric, Quoting.column(name)));
    if (passing.isPresent() && bound.allowsNoRow()) {
      return Optional.of(new Drafted(rowRule(passing.get(), false), true));
    }
    return passing
        .map(sql -> "count(*) FILTER (NOT (" + sql + "))")
        .or(() -> count(check, metric, column))
        .map(count -> percent ? "100.0 * (" + count + ") / greatest(count(*), 1)" : count)
        .map(number -> Drafted.onAllRows("SELECT " + number + " " + bound + " FROM source"));
  }

  /** For metrics that count bad rows: the condition that a good one meets. */
  private static Optional<String> passing(Part check, String metric, String column) {
    Part arguments = check.part("arguments");
    return switch (metric) {
      case "nullValues", "nullCheck" -> Optional.of(column + " IS NOT NULL");
      case "missingValues" -> {
        List<String> missing = arguments.texts("missingValues");
        yield Optional.of(
            column
                + " IS NOT NULL AND "
                + column
                + "::VARCHAR NOT IN "
                + list(missing.isEmpty() ? List.of("") : missing));
      }
      case "invalidValues", "validValues" -> {
        List<String> valid =
            Stream.of(arguments, check)
                .flatMap(owner -> owner.texts("validValues").stream())
                .toList();
        String sql =
            Stream.concat(
                    Stream.of(column + " IN " + list(valid)).filter(_ -> !valid.isEmpty()),
                    arguments
                        .text("pattern")
                        .map(
                            pattern ->
                                "regexp_matches("
                                    + column
                                    + "::VARCHAR, "
                                    + Sql.text(pattern)
                                    + ")")
                        .stream())
                .collect(joining(" AND "));
        yield Optional.of(column + " IS NULL OR " + sql).filter(_ -> !sql.isEmpty());
      }
      default -> Optional.empty();
    };
  }

  private static Optional<String> count(Part check, String metric, @Nullable String column) {
    List<String> key =
        (column == null ? check.part("arguments").texts("properties") : List.of(column))
            .stream().map(Quoting::column).toList();
    String filled =
        key.stream().map(name -> name + " IS NOT NULL").collect(joining(" AND ", " FILTER (", ")"));
    return switch (metric) {
      case "rowCount" -> Optional.of("count(*)");
      case "duplicateValues", "duplicateCount" ->
          Optional.of(
                  "count(*)"
                      + filled
                      + " - count(DISTINCT ("
                      + String.join(", ", key)
                      + "))"
                      + filled)
              .filter(_ -> !key.isEmpty());
      default -> Optional.empty();
    };
  }

  /** The standard leaves both ends out of "between". */
  private static Optional<Bound> bound(Part check) {
    for (Map.Entry<String, String> operator : OPERATORS.entrySet()) {
      Optional<String> limit = check.text(operator.getKey());
      if (limit.isPresent()) {
        return Optional.of(new Bound(operator.getValue(), literal(limit.get())));
      }
    }
    for (String key : List.of("mustBeBetween", "mustNotBeBetween")) {
      List<String> ends = check.texts(key);
      if (ends.size() == 2) {
        return Optional.of(
            new Bound(
                key.contains("Not") ? "NOT BETWEEN" : "BETWEEN",
                "nextafter(%s::DOUBLE, 1e308) AND nextafter(%s::DOUBLE, -1e308)"
                    .formatted(literal(ends.getFirst()), literal(ends.getLast()))));
      }
    }
    return Optional.empty();
  }

  static String literal(String value) {
    return value.matches(NUMBER + "|true|false") ? value : Sql.text(value);
  }

  private String query(String written, @Nullable String column) {
    return written
        .strip()
        .replaceFirst(";$", "")
        .replaceAll("\\$?\\{(object|table|model)}", "source")
        .replaceAll("(?i)(?<=\\b(FROM|JOIN) )" + Pattern.quote(object) + "\\b", "source")
        .replaceAll(
            "\\$?\\{(property|column|field)}",
            Matcher.quoteReplacement(column == null ? "NULL" : Quoting.column(column)));
  }

  private static String list(List<String> values) {
    return values.stream().map(Sql::text).collect(joining(", ", "(", ")"));
  }
}
