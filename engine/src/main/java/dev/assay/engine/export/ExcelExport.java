package dev.assay.engine.export;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.inspect.Excerpt;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Streams rows into a workbook. Those past a sheet's limit go on in the next sheet. */
final class ExcelExport {
  /** Beside the header. */
  static final int SHEET_ROWS = 1_048_575;

  private static final int SHEET_COLUMNS = 16_384;
  private static final int MEASURED_ROWS = 200;
  private static final int BUFFER = 1 << 16;
  private static final String STANDARD = "http://schemas.openxmlformats.org/";
  private static final String MAIN = " xmlns=\"" + STANDARD + "spreadsheetml/2006/main\"";
  private static final String RELATIONS = STANDARD + "officeDocument/2006/relationships";

  private final ZipOutputStream zip;
  private final StringBuilder xml = new StringBuilder();

  private ExcelExport(ZipOutputStream zip) {
    this.zip = zip;
  }

  static long write(Spreadsheet rows, Path file, int rowsPerSheet) throws IOException {
    if (rows.header().size() > SHEET_COLUMNS) {
      throw Failure.data(
          "Excel holds only " + SHEET_COLUMNS + " columns. Export as CSV or Parquet.", Span.NONE);
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER))) {
      zip.setLevel(Deflater.BEST_SPEED);
      ExcelExport book = new ExcelExport(zip);
      int sheets = (int) Math.max(1, Math.ceilDiv(rows.rows().size(), rowsPerSheet));
      book.index(rows.title(), sheets);
      Iterator<Excerpt.Line> lines = rows.rows().lines().iterator();
      long written = 0;
      for (int sheet = 1; sheet <= sheets; sheet++) {
        written += book.sheet(sheet, rows, lines, rowsPerSheet);
      }
      return written;
    }
  }

  private void index(String title, int sheets) throws IOException {
    String type =
        "<Override PartName=\"/xl/%s.xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>";
    part(
        "[Content_Types].xml",
        "<Types xmlns=\""
            + STANDARD
            + "package/2006/content-types\">"
            + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
            + type.formatted("workbook", "sheet.main")
            + type.formatted("styles", "styles")
            + each(sheets, sheet -> type.formatted("worksheets/sheet" + sheet, "worksheet"))
            + "</Types>");
    part("_rels/.rels", relations(relation(1, "officeDocument", "xl/workbook")));
    part(
        "xl/_rels/workbook.xml.rels",
        relations(
            each(sheets, sheet -> relation(sheet, "worksheet", "worksheets/sheet" + sheet))
                + relation(sheets + 1, "styles", "styles")));
    part(
        "xl/workbook.xml",
        "<workbook"
            + MAIN
            + " xmlns:r=\""
            + RELATIONS
            + "\"><sheets>"
            + each(
                sheets,
                sheet ->
                    "<sheet name=\"%s\" sheetId=\"%d\" r:id=\"rId%2$d\"/>"
                        .formatted(
                            sheets == 1 ? title : title + " " + sheet + " of " + sheets, sheet))
            + "</sheets></workbook>");
    part("xl/styles.xml", "<styleSheet" + MAIN + ">" + ExcelCells.STYLES + "</styleSheet>");
  }

  private int sheet(int number, Spreadsheet rows, Iterator<Excerpt.Line> lines, int most)
      throws IOException {
    part(
        "xl/worksheets/sheet" + number + ".xml",
        "<worksheet"
            + MAIN
            + "><sheetViews><sheetView workbookViewId=\"0\">"
            + "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews>"
            + "<cols>"
            + widths(rows)
            + "</cols><sheetData><row r=\"1\">");
    rows.header().forEach(name -> ExcelCells.header(xml, name));
    int written = 0;
    while (written < most && lines.hasNext()) {
      xml.append("</row><row r=\"").append(++written + 1).append("\">");
      rows.cells(lines.next()).forEach(cell -> ExcelCells.cell(xml, cell));
      if (xml.length() > BUFFER) {
        flush();
      }
    }
    xml.append("</row></sheetData></worksheet>");
    flush();
    return written;
  }

  private static String widths(Spreadsheet rows) {
    int[] widths = rows.header().stream().mapToInt(String::length).toArray();
    for (Excerpt.Line line : rows.rows().first(MEASURED_ROWS)) {
      List<Excerpt.Cell> cells = rows.cells(line);
      Arrays.setAll(
          widths, i -> Math.max(widths[i], Objects.toString(cells.get(i).text(), "").length()));
    }
    return each(
        widths.length,
        column ->
            "<col min=\"%1$d\" max=\"%1$d\" width=\"%2$d\" customWidth=\"1\"/>"
                .formatted(column, Math.clamp(widths[column - 1] + 2, 10, 70)));
  }

  private void part(String name, String start) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    xml.append("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n").append(start);
    flush();
  }

  private void flush() throws IOException {
    zip.write(xml.toString().getBytes(StandardCharsets.UTF_8));
    xml.setLength(0);
  }

  private static String relations(String entries) {
    return "<Relationships xmlns=\""
        + STANDARD
        + "package/2006/relationships\">"
        + entries
        + "</Relationships>";
  }

  private static String relation(int id, String kind, String target) {
    return "<Relationship Id=\"rId"
        + id
        + "\" Type=\""
        + RELATIONS
        + "/"
        + kind
        + "\" Target=\""
        + target
        + ".xml\"/>";
  }

  private static String each(int count, IntFunction<String> entry) {
    return IntStream.rangeClosed(1, count).mapToObj(entry).collect(joining());
  }
}
