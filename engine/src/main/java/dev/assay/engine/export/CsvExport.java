package dev.assay.engine.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.assay.engine.inspect.Excerpt;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.io.IOException;
import java.nio.file.Path;

/**
 * CSV that is safe to open in a spreadsheet: a text that would be taken for a formula gets an
 * apostrophe.
 */
final class CsvExport {
  private static final String FORMULA_STARTS = "=+-@";

  private CsvExport() {}

  static long write(Spreadsheet sheet, Path file) throws IOException {
    long written = 0;
    try (CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(file)) {
      csv.writeRecord(sheet.header().stream().map(CsvExport::guarded).toList());
      for (Excerpt.Line line : sheet.rows().lines()) {
        CsvWriter.CsvWriterRecord fields = csv.writeRecord();
        for (Excerpt.Cell cell : sheet.cells(line)) {
          String text = cell.text();
          fields.writeField(
              text != null && cell.form() == Excerpt.Form.TEXT ? guarded(text) : text);
        }
        fields.endRecord();
        written++;
      }
    }
    return written;
  }

  /** The same for a column that DuckDB writes. */
  static Slot guarded(Slot column) {
    Term text = column.term();
    String sql =
        "CASE WHEN %1$s <> '' AND contains('%2$s', left(%1$s, 1)) THEN '''' || %1$s ELSE %1$s END"
            .formatted(text, FORMULA_STARTS);
    return column
        .named(guarded(column.name()))
        .holding(text.isText() ? Term.of(Sql.TEXT, sql, text) : text);
  }

  private static String guarded(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }
}
