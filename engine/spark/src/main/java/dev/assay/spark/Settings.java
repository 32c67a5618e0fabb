package dev.assay.spark;

import java.util.Map;
import java.util.TreeMap;

/** What the SQL takes for granted of a session. */
final class Settings {
  private static final String PIECE_BYTES = String.valueOf(64 << 20);

  static final Map<String, String> ALL =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("spark.sql.ansi.enabled", "true"),
              // Each lambda in a lambda takes a few.
              Map.entry("spark.sql.analyzer.maxIterations", "1000"),
              Map.entry("spark.sql.ansi.doubleQuotedIdentifiers", "false"),
              Map.entry("spark.sql.caseSensitive", "false"),
              Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
              Map.entry("spark.sql.session.timeZone", "UTC"),
              Map.entry("spark.sql.timestampType", "TIMESTAMP_LTZ"),
              Map.entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
              Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
              Map.entry("spark.sql.execution.arrow.useLargeVarTypes", "false"),
              Map.entry("spark.sql.variant.allowDuplicateKeys", "true"),
              // Otherwise a view lists its files anew in each query.
              Map.entry("spark.sql.legacy.storeAnalyzedPlanForView", "true"),
              // Where opening a file costs as much as a task may read, each task reads one piece.
              Map.entry("spark.sql.files.maxPartitionBytes", PIECE_BYTES),
              Map.entry("spark.sql.files.openCostInBytes", PIECE_BYTES),
              // A server that runs as another user must leave folders that its group can rename in
              // and remove.
              Map.entry("fs.permissions.umask-mode", "002"),
              Map.entry("fs.file.impl.disable.cache", "true"),
              Map.entry("spark.sql.files.maxRecordsPerFile", "0"),
              Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
              Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
              Map.entry("spark.sql.parquet.compression.codec", "snappy"),
              Map.entry("spark.sql.parquet.writeLegacyFormat", "false"),
              Map.entry("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"),
              Map.entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
              Map.entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
              Map.entry("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED"),
              // Inferred constraints and filters take exponential time on long chains of terms.
              Map.entry(
                  "spark.sql.optimizer.excludedRules",
                  "org.apache.spark.sql.catalyst.optimizer.InferFiltersFromGenerate"),
              // Terms are shared already. Looking for more takes seconds, and gigabytes for a long
              // one.
              Map.entry("spark.sql.subexpressionElimination.enabled", "false"),
              Map.entry("spark.sql.constraintPropagation.enabled", "false")));

  private Settings() {}
}
