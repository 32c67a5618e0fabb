package dev.assay.engine.intake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Goes through a file whose records are its lines. */
final class Lines {
  interface Action {
    void accept(Cells line) throws IOException;
  }

  private Lines() {}

  /** Lands each line whole, in the column "payload". */
  static void readAsPayload(Path file, Options options, Landing landing) throws IOException {
    int column = landing.columns().of("payload", 1);
    try (TextWindow text = TextWindow.open(file, options.encoding())) {
      landing.detected(summary(text, options, "whole lines"), pinned(options));
      each(
          text,
          options,
          landing,
          line -> landing.addRow(line.line()).text(column, line.bytes(), 0, line.writtenLength()));
    }
  }

  static Map<String, String> pinned(Options options) {
    return new TreeMap<>(
        Map.of(
            "encoding",
            options.encodingName(),
            "skip_rows",
            String.valueOf(options.skippedRows())));
  }

  static String summary(TextWindow text, Options options, String kind) {
    return (text.isZipped() ? "gzip · " : "") + options.encoding().name() + " · " + kind;
  }

  /** Gives each line that is neither blank nor skipped by an option. */
  static void each(TextWindow text, Options options, Landing landing, Action action)
      throws IOException {
    Rows rows =
        new Rows() {
          @Override
          public boolean next(Cells cells) throws IOException {
            if (!text.hasMore()) {
              return false;
            }
            int end = text.lineEnd();
            cells.start(text.line());
            cells.written(text.bytes(), text.position(), end, 1);
            cells.add(0, cells.writtenLength());
            text.pass(end, 1);
            return true;
          }

          @Override
          public long bytesRead() throws IOException {
            return text.bytesRead();
          }
        };
    new Skipping(options, landing).each(rows, options.skippedRows() + 1L, action);
  }
}
