package dev.assay.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Contracts of random steps and rules, and awkward rows for them. */
public final class RandomContracts {
  /** The text of kinds.csv. */
  public static final String KINDS = "code,title\na,First\nb,Second\n";

  private static final List<String> STEPS =
      List.of(
          "deduplicate: {on: [id], sort_by: [day]}",
          "deduplicate: {on: [kind, id], sort_by: [n], order: asc}",
          "trim: [kind]",
          "upper: [kind]",
          "filter: n > 2 OR kind = 'a'",
          "filter: \"10 / n < (SELECT avg(n) FROM source)\"",
          "cast: {columns: {n: float}}",
          "coalesce: {field: kind, default: none}",
          "map_values: {field: kind, mapping: {a: b}}",
          "explode: tags",
          "derive: {field: half, sql: \"CASE WHEN id IN (1, 2, 3, 4, 5, 6) THEN 100 / n END\"}",
          "derive: {field: place, sql: row_number() OVER (PARTITION BY kind)}",
          "bucket: {field: band, source: n, bins: [{lt: 4, label: low}], default: high}",
          "lookup: {field: title, reference: kinds, on: kind, key: code, value: title}",
          "sql: SELECT * FROM source WHERE id IS NULL OR id <> 3");

  private static final List<String> RULES =
      List.of(
          "not_null: kind",
          "range: {field: n, min: 1, max: 8}",
          "regex_match: {field: kind, pattern: '^[ab]$'}",
          "{name: known, referential_integrity: {field: kind, reference: kinds, key: code}, allow_null: true}",
          "{name: ratio, sql: id / n < 2}",
          "{name: common, sql: count(*) OVER (PARTITION BY kind) > 3, severity: warning}",
          "{name: recent, sql: \"day >= DATE '2024-01-03'\", phase: post}");

  private static final List<String> FIELDS =
      List.of(
          "{name: id, type: int, required: true}",
          "{name: n, type: 'decimal(4,1)'}",
          "{name: day, type: date}",
          "{name: tags, masking: hash}");

  private RandomContracts() {}

  /** The text of in.csv. */
  public static String rows(Random random) {
    List<List<String>> cells =
        List.of(
            List.of("1", "2", "3", "4", "5", "6", "7", "8", "9", "07", "", "x"),
            List.of("a", "a", "b", " a", "c", ""),
            List.of("0", "1", "2.5", "4", "7", "9", "10", "1.25", "", "many"),
            List.of("2024-01-02", "2024-01-03", "2024/01/04", "5 Jan 2024", "", "soon"),
            List.of("[]", "[1]", "\"[1,2]\"", "t"));
    return IntStream.range(0, 60)
        .mapToObj(
            _ ->
                cells.stream()
                    .map(values -> values.get(random.nextInt(values.size())))
                    .collect(joining(",")))
        .collect(joining("\n", "id,kind,n,day,tags\n", "\n1,too,few\n"));
  }

  /** Each round has targets of its own. */
  public static String contract(Random random, int round) {
    String steps =
        some(STEPS, 5, random).stream()
            .map(
                step -> "\n  - " + step + "\n    phase: " + (random.nextBoolean() ? "pre" : "post"))
            .collect(joining());
    return """
        source: {path: bronze%1$d.parquet}
        links: [{name: kinds, path: kinds.csv}]
        model: {fields: [%2$s]}
        transformations: %3$s
        quality:
          row_rules: %4$s
        materialization: {strategy: overwrite, target_path: out%1$d.parquet}
        stages:
          bronze:
            source: {path: in.csv}
            model: null
            transformations: null
            quality: null
            materialization: {strategy: overwrite, target_path: bronze%1$d.parquet}
        """
        .formatted(
            round,
            String.join(", ", some(FIELDS, 4, random)),
            steps,
            some(RULES, 3, random).stream().map(rule -> "\n    - " + rule).collect(joining()));
  }

  private static List<String> some(List<String> all, int most, Random random) {
    List<String> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, 1 + random.nextInt(most));
  }
}
