package dev.assay.engine.run;

import dev.assay.engine.core.Failure;
import dev.assay.engine.duck.Session;
import dev.assay.engine.plan.LogPlace;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.tally.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;

/** The DuckDB table with a row for each stage of each run. */
record RunLog(LogPlace place, Session session) {
  private static final int FORMAT = 1;

  void add(String runId, StageReport report, String status, String message, Instant began) {
    String table = "log." + Sql.name(place.table());
    Counts counts = report.counts();
    try {
      Files.createDirectories(place.file().resolveSibling(""));
      // The storage version is the one that every DuckDB 1.x client opens.
      session.execute(
          "ATTACH "
              + Sql.text(place.file().toString())
              + " AS log (TYPE duckdb, STORAGE_VERSION 'v1.0.0')");
      try {
        session.execute(
            """
            CREATE TABLE IF NOT EXISTS %s (run_id VARCHAR, stage VARCHAR, status VARCHAR, message VARCHAR,
              started_at TIMESTAMPTZ, finished_at TIMESTAMPTZ, counts_source BIGINT, counts_malformed BIGINT,
              counts_deduplicated BIGINT, counts_filtered BIGINT, counts_reshaped BIGINT, counts_total BIGINT,
              counts_good BIGINT, counts_bad BIGINT, format_version INTEGER)"""
                .formatted(table));
        session.execute(
            "INSERT INTO "
                + table
                + " VALUES (?, ?, ?, ?, ?::TIMESTAMPTZ, now(), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            runId,
            report.stage(),
            status,
            message,
            began.toString(),
            counts.source(),
            counts.malformed(),
            counts.deduplicated(),
            counts.filtered(),
            counts.reshaped(),
            counts.total(),
            counts.good(),
            counts.quarantined(),
            FORMAT);
      } finally {
        session.execute("DETACH log");
      }
    } catch (IOException e) {
      throw Failure.io("write the run log " + place.file(), e, place.span());
    } catch (SqlError e) {
      throw Failure.resource(
          "Cannot write the run log " + place.file() + ": " + e.summary(), place.span());
    }
  }
}
