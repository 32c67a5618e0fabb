package dev.assay.engine.intake;

import dev.assay.engine.core.Severity;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Passes over blank rows and the lines that the options leave out, and reports them. */
record Skipping(Options options, Landing landing) {
  /** Gives the action each record from {@code firstLine} on. */
  void each(Rows rows, long firstLine, Lines.Action action) throws IOException {
    int skipRows = options.skippedRows();
    if (skipRows > 0) {
      landing.note(
          Severity.INFO, "Skipped the first " + counted(skipRows, "line") + " (skip_rows).", 1);
    }
    long blank = 0;
    long firstBlank = 0;
    // A record is passed on only once enough others have followed it to make up the footer.
    Deque<Cells> held = new ArrayDeque<>();
    Cells cells = new Cells();
    while (landing.wantsMore() && rows.next(cells)) {
      if (landing.isTimeToReport()) {
        landing.progress(rows.bytesRead());
      }
      if (cells.line() < firstLine) {
        continue;
      }
      if (cells.isBlank()) {
        firstBlank = blank++ == 0 ? cells.line() : firstBlank;
      } else if (held.size() < options.skipFooter()) {
        held.addLast(cells);
        cells = new Cells();
      } else {
        if (!held.isEmpty()) {
          held.addLast(cells);
          cells = held.removeFirst();
        }
        action.accept(cells);
      }
    }
    reportBlank(blank, firstBlank);
    if (!held.isEmpty() && landing.wantsMore()) {
      landing.note(
          Severity.INFO,
          "Skipped the last " + counted(held.size(), "line") + " (skip_footer).",
          held.getFirst().line());
    }
  }

  void reportBlank(long count, long firstLine) {
    if (count > 0) {
      landing.note(Severity.INFO, "Skipped " + counted(count, "blank row") + ".", firstLine);
    }
  }

  static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
