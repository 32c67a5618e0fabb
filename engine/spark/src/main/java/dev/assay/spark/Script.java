package dev.assay.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.stored.Quarantine;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.SparkSql;
import dev.assay.spark.dialect.Translator;
import dev.assay.spark.dialect.Type;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Collects statements in place of running them. What a run stores is a cached view here. */
final class Script implements Storage {
  private static final String HEAD =
      """
      -- Defines the views good and, if the stage has rules, quarantined. It reads the files that the
      -- source had when it was exported, and judges no dataset rule.
      -- For a hash mask, first: DECLARE VARIABLE assay_salt STRING DEFAULT '...';
      DECLARE OR REPLACE VARIABLE assay_run_id STRING DEFAULT uuid();
      DECLARE OR REPLACE VARIABLE assay_time TIMESTAMP DEFAULT current_timestamp();
      """;

  private final Translator translator;
  private final List<String> statements = new ArrayList<>();

  Script(Translator translator) {
    this.translator = translator;
  }

  /** Statements that define the views {@code good} and {@code quarantined}. */
  static String of(Flow flow, Stamp stamp, Dialect dialect) {
    Translator translator = new Translator(dialect);
    Script script = new Script(translator);
    Spaces spaces = new Spaces(translator, script);
    Settings.ALL.forEach((name, value) -> script.run("SET " + name + " = " + value));
    flow.guards().forEach(guard -> script.guard(guard, spaces));
    script.view("good", flow.output(), spaces);
    if (!flow.splits().isEmpty()) {
      script.view("quarantined", Quarantine.entries(flow, flow.splits()), spaces);
    }
    return HEAD
        + script.statements.stream()
            .map(statement -> statement + ";\n")
            .collect(joining())
            .replace(SparkSql.text(stamp.runId()), "assay_run_id")
            .replace(SparkSql.text(requireNonNull(stamp.salt())), "assay_salt")
            .replace(
                "timestamp_micros(" + ChronoUnit.MICROS.between(Instant.EPOCH, stamp.time()) + "L)",
                "assay_time");
  }

  @Override
  public Relation read(Batch batch) {
    for (Path file : batch.files()) {
      if (!batch.select().contains(Sql.file(file))) {
        throw Failure.contract(
            "Spark cannot read %s as it stands, so no script can. Export a stage that reads Parquet or regular CSV, such as the one after this."
                .formatted(file.getFileName()),
            Span.NONE);
      }
    }
    return translator.batch(batch, this::run);
  }

  @Override
  public void run(String statement) {
    statements.add(statement);
  }

  @Override
  public Stored store(Relation rows, List<String> names, String id, Span blame) {
    String view = translator.name();
    boolean numbered = rows.isInOrder() && rows.order().size() == 1;
    run(
        "CACHE TABLE %s AS SELECT %s, %s AS %s FROM %s"
            .formatted(
                view,
                rows.named(names, Type::spark),
                numbered ? rows.order().getFirst().column() : "monotonically_increasing_id()",
                id,
                numbered ? rows.from() : rows.sorted()));
    return new Stored(view, OptionalLong.empty());
  }

  private void guard(Guard guard, Spaces spaces) {
    run(
        "SELECT raise_error(%s) FROM %s"
            .formatted(
                SparkSql.text(guard.describe("...")), spaces.query(guard.offenders()).from()));
  }

  private void view(String name, Table table, Spaces spaces) {
    Relation rows = spaces.select(table.rows(), table.terms(), List.of());
    run(
        "CREATE OR REPLACE TEMPORARY VIEW %s AS SELECT %s FROM %s"
            .formatted(name, rows.named(table.names(), Type::stored), rows.sorted()));
  }
}
