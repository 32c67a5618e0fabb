package dev.assay.engine.intake;

import dev.assay.engine.core.Severity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lands the records below a header, and accounts for each one that is not landed. */
final class Table {
  private final Layout layout;
  private final Options options;
  private final Landing landing;
  private final List<String> names;
  private int[] columns = new int[0];
  private int[] cellOfColumn = new int[0];

  private long landed;
  private long malformed;
  private boolean warnedOfStrayQuotes;

  Table(Layout layout, Options options, Landing landing) {
    this.layout = layout;
    this.options = options;
    this.landing = landing;
    if (layout.width() > Limits.COLUMNS + 1) {
      throw Limits.manyColumns(layout.firstLine());
    }
    names = new ArrayList<>(layout.names());
    place();
    reportStart();
  }

  static String summary(Layout layout, String unit) {
    return layout.header() == null ? "no header" : "header on " + unit + " " + layout.firstLine();
  }

  static Map<String, String> pinned(Layout layout, Options options) {
    Map<String, String> pinned = new LinkedHashMap<>();
    pinned.put("header", String.valueOf(options.header()));
    pinned.put(
        "skip_rows", String.valueOf(Math.max(layout.firstLine() - 1, options.skippedRows())));
    return pinned;
  }

  /** The batch's column for each field. */
  List<Integer> columns() {
    return Arrays.stream(columns).boxed().toList();
  }

  /** {@code dialect} is null for a sheet, whose rows cannot have a wrong number of fields. */
  void load(Rows rows, @Nullable Dialect dialect) throws IOException {
    long firstData = layout.firstLine() + (layout.header() == null ? 0 : 1);
    new Skipping(options, landing).each(rows, firstData, cells -> land(cells, dialect));
    if (malformed > landed) {
      landing.note(
          Severity.WARNING,
          "Most records do not match the header. If it is not on line %d, or the separator is another, set skip_rows or delimiter in source.options."
              .formatted(layout.firstLine()),
          layout.firstLine());
    }
  }

  private void land(Cells cells, @Nullable Dialect dialect) throws IOException {
    if (dialect != null && !layout.fits(cells)) {
      malformed++;
      landing.addMalformed(cells.line(), cells.writtenText(), reason(cells));
      return;
    }
    if (cells.count() > names.size()) {
      names.addAll(Collections.nCopies(cells.count() - names.size(), ""));
      place();
    }
    if (dialect != null && cells.lines() > 1 && !warnedOfStrayQuotes) {
      warnOfStrayQuotes(cells, dialect);
    }
    Spool spool = landing.addRow(cells.line());
    for (int column = 0; column < cellOfColumn.length; column++) {
      int cell = cellOfColumn[column];
      if (cell >= 0 && cell < cells.count() && !cells.isEmpty(cell)) {
        spool.text(column, cells.bytes(), cells.start(cell), cells.end(cell));
      }
    }
    landed++;
  }

  private String reason(Cells cells) {
    String fault = cells.fault();
    if (fault != null) {
      return fault;
    }
    return cells.count() == layout.width()
        ? "It has a value beyond the header's last column."
        : "It has "
            + Skipping.counted(cells.count(), "field")
            + " instead of "
            + layout.width()
            + ".";
  }

  private void place() {
    columns = landing.columns().place(names, layout.firstLine());
    cellOfColumn = new int[Arrays.stream(columns).max().orElse(-1) + 1];
    Arrays.fill(cellOfColumn, -1);
    for (int cell = 0; cell < columns.length; cell++) {
      cellOfColumn[columns[cell]] = cell;
    }
  }

  // Two stray quotes make one legal record of several.
  private void warnOfStrayQuotes(Cells cells, Dialect dialect) {
    byte[] bytes = cells.bytes();
    byte separator = dialect.delimiter().getBytes(StandardCharsets.UTF_8)[0];
    int end = cells.writtenLength();
    for (int at = 0; at < end; at++) {
      int fields = 1;
      while ((at = Bytes.findOrLineEnd(bytes, at, end, separator)) < end
          && bytes[at] == separator) {
        fields++;
        at++;
      }
      if (fields != layout.width() || fields == 1) {
        return;
      }
      at += at + 1 < end && bytes[at] == '\r' && bytes[at + 1] == '\n' ? 1 : 0;
    }
    warnedOfStrayQuotes = true;
    landing.note(
        Severity.WARNING,
        ("A quoted cell joins %d lines that each look like a record. If its quotes are ordinary"
                + " characters, set quote: none in source.options.")
            .formatted(cells.lines()),
        cells.line());
  }

  private void reportStart() {
    if (!layout.above().isEmpty()) {
      landing.note(
          Severity.INFO,
          "Skipped %s above the header on line %d. Set skip_rows in source.options to choose another header."
              .formatted(Skipping.counted(layout.above().size(), "title line"), layout.firstLine()),
          layout.above().getFirst().line());
    }
    Set<String> seen = new HashSet<>();
    for (int cell = 0; cell < names.size(); cell++) {
      String folded = Columns.folded(names.get(cell));
      if (!folded.isEmpty() && !seen.add(folded)) {
        landing.note(
            Severity.WARNING,
            "Column %d repeats an earlier column's name, and gets a number added to it."
                .formatted(cell + 1),
            layout.firstLine());
        return;
      }
    }
  }
}
