package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.DURATION;
import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Scalars;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Says what a node's {@code read} says, as a contract's {@code source}. */
record NodeSource(Settings read, Connections connections, Rewording words) {

  private static final Key BAD_RECORDS =
      Key.optional(
          "badRecordsPath",
          PATH,
          "The folder for malformed records; by default _malformed/ beside the table.");

  private static final Shape.Block OPTIONS =
      Shape.block(
          Key.optional("delimiter", TEXT, "The character between cells.").alias("sep"),
          Key.optional("quote", TEXT, "The character around cells that hold a delimiter.")
              .alias("quotechar"),
          Key.optional("header", TEXT, "Whether the first row names the columns: true or false."),
          Key.optional("skip_rows", COUNT, "How many lines stand above the header.")
              .alias("skiprows"),
          Key.optional("skip_footer", COUNT, "How many lines at the end are no data.")
              .alias("skipfooter"),
          Key.optional("encoding", TEXT, "The character set, if not UTF-8.").alias("charset"),
          Key.optional("null_values", Shape.TEXTS, "Texts that stand for an empty value.")
              .alias("nullValue", "na_values"),
          Key.optional("sheet", TEXT, "The sheet of an Excel workbook.").alias("sheet_name"),
          Key.optional(
                  "mode",
                  Shape.choice("permissive", "dropmalformed", "failfast"),
                  "Malformed records are always kept. failfast also stops the run.")
              .orElse("permissive"),
          BAD_RECORDS,
          Key.optional(
              "columnNameOfCorruptRecord",
              TEXT,
              "The column that holds a malformed record's text."),
          Key.refused("inferSchema", "Text lands as text. Declare types in the node's model.")
              .orElse("false"),
          Key.refused("escape", "A quote within a cell is written twice.").orElse("\""),
          Key.note("multiLine", "Records may always span lines.").alias("multiline"),
          Key.note("numPartitions", "A hint for Spark."),
          Key.note("fetchsize", "Assay chooses it."));

  private static final Shape.Block INCREMENTAL =
      Shape.block(
          Key.optional(
                  "mode",
                  Shape.choice("rolling_window", "stateful"),
                  "Reads a stretch of time back from now, or what the table has not loaded yet.")
              .orElse("rolling_window"),
          Key.required(
                  "column",
                  COLUMN,
                  "The column that grows with new rows. file_modified_date stands for whole files.")
              .alias("key_column"),
          Key.optional("lookback", COUNT, "For rolling_window: how many units back."),
          Key.optional(
                  "unit",
                  Shape.choice(
                      "minute", "hour", "day", "week", "month", "year", "minutes", "hours", "days",
                      "weeks", "months", "years"),
                  "The unit of lookback.")
              .orElse("day"),
          Key.optional(
              "watermark_lag",
              DURATION,
              "For stateful: how far behind the mark a late row is still loaded."),
          Key.note("state_key", "The state belongs to the table."),
          Key.refused(
              "fallback_column",
              "A stateful read loads rows with an empty column too, each once."));

  static final Shape.Block READ =
      Shape.block()
          .and(Connections.PLACE)
          .and(
              List.of(
                  Key.optional(
                      "format",
                      TEXT,
                      "csv, json, parquet, excel, delta or jdbc. By default the file's name tells, and a table is delta."),
                  Key.optional(
                      "query", TEXT, "For a database: a SELECT in its own SQL, in place of table."),
                  Key.optional(
                      "filter",
                      SQL,
                      "A condition that rows must meet. A database judges it itself."),
                  Key.optional("incremental", INCREMENTAL, "Reads only some of the rows."),
                  Key.optional("options", OPTIONS, "How files are read."),
                  Key.optional(
                      "archive_options",
                      Shape.block(BAD_RECORDS),
                      "Another place for badRecordsPath."),
                  Key.refused("streaming", "Read with incremental.").orElse("false"),
                  Key.refused("schema_ddl", "Declare types in the node's model."),
                  Key.refused("time_travel", "A table is read as it is now.")));

  static boolean isStateful(Settings node) {
    return node.block("read").block("incremental").word("mode").equals("stateful");
  }

  Rewording source() {
    Rewording source = words.at(read.span());
    connections
        .database(read)
        .ifPresentOrElse(server -> database(source, server), () -> files(source));
    if (read.has("incremental") && read.block("incremental").isValid()) {
      incremental(source, read.block("incremental"));
    }
    return source;
  }

  /** Adds the keys about malformed records to a contract's {@code quarantine}. */
  void malformed(Rewording quarantine) {
    quarantine
        .copy("malformed_target", read.block("archive_options"), "badRecordsPath")
        .copy("malformed_target", read.block("options"), "badRecordsPath")
        .copy("malformed_column", read.block("options"), "columnNameOfCorruptRecord");
  }

  /** Whether its rows come from files whose dates mean something. */
  boolean readsFiles() {
    return connections.database(read).isEmpty() && !format().equals("delta");
  }

  private String format() {
    return read.has("format") ? read.word("format") : read.has("table") ? "delta" : "";
  }

  private void database(Rewording source, Mapping server) {
    if (read.has("path")) {
      throw Failure.contract(
          "A database has no paths. Name a table or a query.", read.spanOf("path"));
    }
    source
        .put("connection", server)
        .copy("table", read, "table")
        .copy("query", read, "query")
        .copy("filter", read, "filter");
  }

  private void files(Rewording source) {
    if (read.has("query") || format().matches("jdbc|sql|sql_server|azure_sql|postgres")) {
      throw Failure.contract(
          "This reads a database, but its connection is a folder.", read.spanOf("connection"));
    }
    if (!read.has("path") && !read.has("table")) {
      read.requireValid("read");
    }
    source.put("path", connections.path(read));
    if (!format().isEmpty()) {
      source.put("format", words.word(format(), read.spanOf("format")));
    }
    Settings written = read.block("options");
    Rewording options = words.at(written.span());
    Source.OPTIONS.forEach(name -> options.copy(name, written, name));
    written.scalar("header").ifPresent(header -> options.put("header", flag(header)));
    source.put("options", options);
  }

  // pandas numbers the header's row, so that 0 says that there is one.
  private Scalar flag(Scalar header) {
    if (!header.text().equals("0") && Scalars.flag(header.text()).isEmpty()) {
      throw Failure.contract(
          "\"header\" takes true or false. Lines above it are skipped with skip_rows.",
          header.span());
    }
    return header.text().equals("0") ? words.word("true", header.span()) : header;
  }

  private void incremental(Rewording source, Settings incremental) {
    Scalar column = incremental.required("column");
    boolean stateful = incremental.word("mode").equals("stateful");
    String misplaced = stateful ? "lookback" : "watermark_lag";
    if (incremental.has(misplaced)) {
      throw Failure.contract(
          "rolling_window takes a lookback, and stateful a watermark_lag.",
          incremental.spanOf(misplaced));
    }
    if (!stateful) {
      source.put("watermark_field", column).put("from_date", start(incremental));
      return;
    }
    source.put("load_mode", words.word("incremental", incremental.spanOf("mode")));
    if (!readsFiles() || !column.text().equalsIgnoreCase(NodeOptions.FILE_TIME)) {
      source.put("watermark_field", column).copy("lookback", incremental, "watermark_lag");
    }
  }

  // Whole minutes, so that one keystroke finds the work of the one before.
  private Scalar start(Settings window) {
    if (!window.has("lookback")) {
      throw Failure.contract(
          "A rolling window needs a lookback. To load each row once, set mode: stateful.",
          window.span());
    }
    long units = window.number("lookback").orElseThrow().longValue();
    ChronoUnit unit =
        ChronoUnit.valueOf(window.word("unit").replaceFirst("s?$", "s").toUpperCase(Locale.ROOT));
    if (units > ChronoUnit.MILLENNIA.getDuration().dividedBy(unit.getDuration())) {
      throw Failure.contract("A window reaches back up to 1,000 years.", window.spanOf("lookback"));
    }
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
    return words.word(now.minus(units, unit).toString(), window.spanOf("lookback"));
  }
}
