package dev.assay.engine.profile;

import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.rel.Repeats;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A column on all of some rows. Every figure is exact.
 *
 * @param blank the texts of nothing but spaces, which count among the values
 * @param common the commonest values; all of them where there are up to {@link #LISTED}, and
 *     otherwise perhaps only those that repeat
 * @param shapes the commonest text shapes
 * @param padded the texts with a space before or behind them
 * @param addresses the texts that are e-mail addresses, counted only where many are
 */
public record ColumnProfile(
    String name,
    Kind kind,
    long rows,
    long nulls,
    long blank,
    long distinct,
    @Nullable String least,
    @Nullable String greatest,
    List<Share> common,
    List<Share> shapes,
    long padded,
    long addresses,
    long negative) {
  public static final int LISTED = 40;
  static final String ADDRESS = "^[^@ ]+@[^@ ]+[.][^@ ]+$";
  private static final int SHAPES = 4;

  /** A value or a shape, and the rows that have it. Only a shape has a pattern. */
  public record Share(String label, long rows, String pattern) {}

  /** Groups the values, after which each figure costs one look at each group. */
  public static ColumnProfile of(Evaluator evaluator, Rows rows, Slot column) {
    Kind kind =
        Expressions.readingLike(column.term().type())
            .map(reading -> reading.type().kind())
            .orElse(Kind.STRING);
    boolean text = kind == Kind.STRING;
    Term value = text ? Stack.asText(column.term()) : column.term();
    Values values = new Values(evaluator, rows, value);
    List<String> sample = text ? values.sampledTexts() : List.of();
    boolean addresses =
        sample.stream().filter(Pattern.compile(ADDRESS).asMatchPredicate()).count() * 2
            > sample.size();
    List<TextShape> shapes =
        addresses
            ? List.of(new TextShape("e-mail address", ADDRESS))
            : TextShape.commonest(sample, SHAPES);
    JsonNode found =
        JsonMapper.shared()
            .readTree(
                values
                    .ask(query(value, kind, shapes, values.seemUnique()), List.of(value))
                    .getFirst());
    List<Share> shaped =
        IntStream.range(0, shapes.size())
            .mapToObj(
                i ->
                    new Share(
                        shapes.get(i).label(),
                        found.path("shape" + i).asLong(0),
                        shapes.get(i).pattern()))
            .sorted(Comparator.comparingLong(Share::rows).reversed())
            .toList();
    List<Share> common =
        IntStream.range(0, found.path("values").size())
            .mapToObj(
                i ->
                    new Share(
                        found.path("values").path(i).asString(),
                        found.path("times").path(i).asLong(),
                        ""))
            .sorted(Comparator.comparingLong(Share::rows).reversed().thenComparing(Share::label))
            .toList();
    return new ColumnProfile(
        column.name(),
        kind,
        values.count(),
        values.count() - found.path("filled").asLong(0),
        found.path("blank").asLong(0),
        found.path("filled").asLong(0) - found.path("surplus").asLong(0),
        found.path("least").stringValue(null),
        found.path("greatest").stringValue(null),
        common,
        shaped,
        found.path("padded").asLong(0),
        addresses ? shaped.getFirst().rows() : 0,
        found.path("negative").asLong(0));
  }

  /** The rows that have a value. */
  public long filled() {
    return rows - nulls;
  }

  public boolean isNumeric() {
    return isNumeric(kind);
  }

  /** Whether its values are best shown as a histogram. */
  public boolean isMeasure() {
    return kind != Kind.STRING && distinct > 12;
  }

  /** The commonest values, unless hardly any repeats. */
  public List<Share> notable(int most) {
    return common.stream()
        .filter(share -> distinct <= LISTED || share.rows() > 1)
        .limit(most)
        .toList();
  }

  static boolean isNumeric(Kind kind) {
    return kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.DECIMAL;
  }

  private static String matches(TextShape shape) {
    // The same as the pattern, in a third of its time.
    return shape.pattern().equals(ADDRESS)
        ? "v LIKE '_%@_%._%' AND NOT contains(v, ' ') AND v NOT LIKE '%@%@%'"
        : "regexp_full_match(v, " + Sql.text(shape.pattern()) + ")";
  }

  /** Where values are {@code mostlyUnique}, only those that may repeat are grouped. */
  private static String query(Term value, Kind kind, List<TextShape> shapes, boolean mostlyUnique) {
    StringBuilder figures = new StringBuilder();
    StringBuilder shape = new StringBuilder("CASE WHEN false THEN -1");
    for (int i = 0; i < shapes.size(); i++) {
      shape.append(" WHEN " + matches(shapes.get(i)) + " THEN " + i);
      figures.append(", shape%1$d: sum(CASE WHEN shape = %1$d THEN n END)".formatted(i));
    }
    if (kind == Kind.STRING) {
      // An address has no spaces.
      String other =
          shapes.stream().anyMatch(each -> each.pattern().equals(ADDRESS))
              ? "WHEN shape = 0 THEN NULL "
              : "";
      figures.append(
          ", padded: sum(CASE " + other + "WHEN prefix(v, ' ') OR suffix(v, ' ') THEN n END)");
      figures.append(
          ", blank: sum(CASE "
              + other
              + "WHEN v = '' THEN n WHEN prefix(v, ' ') THEN CASE WHEN trim(v) = '' THEN n END END)");
    } else if (isNumeric(kind)) {
      figures.append(", negative: sum(CASE WHEN v < 0 THEN n END)");
    }
    String filled = "r WHERE " + value + " IS NOT NULL";
    return """
        WITH groups AS MATERIALIZED (SELECT %1$s AS v, count(*) AS n FROM %2$s GROUP BY ALL)
        SELECT to_json({filled: sum(n), 'least': min(v)::VARCHAR, 'greatest': max(v)::VARCHAR%3$s,
          surplus: (SELECT sum(n - 1) FROM groups), times: (SELECT max(n, %4$d) FROM groups),
          'values': (SELECT arg_max(v, n, %4$d)::VARCHAR[] FROM groups)})::VARCHAR
        FROM (SELECT v, n, %5$s END AS shape FROM %6$s)"""
        .formatted(
            value,
            mostlyUnique ? filled + " AND " + Repeats.among(value.id(), filled) : filled,
            figures,
            LISTED,
            shape,
            mostlyUnique ? "(SELECT " + value + " AS v, 1 AS n FROM " + filled + ")" : "groups");
  }
}
