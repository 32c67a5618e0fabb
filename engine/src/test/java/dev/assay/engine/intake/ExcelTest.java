package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelTest extends Reads {
  private static final String STYLES =
      """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/>
      <numFmt numFmtId="165" formatCode="[$-409]d/m/yy\\ h:mm;@"/>
      <numFmt numFmtId="166" formatCode="0.0 &quot;days&quot;;[Red]0"/></numFmts>
      <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
      <xf numFmtId="166"/><xf numFmtId="46"/></cellXfs></styleSheet>
      """;

  private String settings = "";
  private String strings = "";

  /** Writes in.xlsx from sheets named S1, S2 and so on. */
  private void workbook(String... sheets) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    StringBuilder list = new StringBuilder();
    StringBuilder relations =
        new StringBuilder(
            relation("styles", "styles.xml") + relation("sharedStrings", "strings.xml"));
    for (int i = 1; i <= sheets.length; i++) {
      list.append("<sheet name='S%1$d' r:id='/xl/s%1$d.xml'/>".formatted(i));
      relations.append(relation("worksheet", "/xl/s" + i + ".xml"));
      parts.put(
          "xl/s" + i + ".xml",
          "<worksheet><sheetData>" + sheets[i - 1] + "</sheetData></worksheet>");
    }
    parts.put(
        "_rels/.rels",
        "<Relationships>" + relation("officeDocument", "xl/book.xml") + "</Relationships>");
    parts.put("xl/_rels/book.xml.rels", "<Relationships>" + relations + "</Relationships>");
    parts.put(
        "xl/book.xml",
        "<workbook xmlns:r='r'>" + settings + "<sheets>" + list + "</sheets></workbook>");
    parts.put("xl/styles.xml", STYLES);
    parts.put("xl/strings.xml", "<sst>" + strings + "</sst>");
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("in.xlsx")))) {
      for (var part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static String relation(String type, String target) {
    return "<Relationship Id='%2$s' Type='x/%1$s' Target='%2$s'/>".formatted(type, target);
  }

  private static String row(String... texts) {
    return Stream.of(texts)
        .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
        .collect(joining("", "<row>", "</row>"));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1.1000000000000001, 1.1",
    "0, 12345678901234567890, 12345678901234567890",
    "0, 1E-3, 0.001",
    "0, 5.0, 5",
    "1, 45474, 2024-07-01",
    "1, 45474.25, 2024-07-01 06:00:00",
    "1, 59, 1900-02-28",
    "1, 61, 1900-03-01",
    "1, -1, -1",
    "2, 501, 00501",
    "2, 1234567, 1234567",
    "3, 45474.437499999993, 2024-07-01 10:30:00",
    "4, 1.26, 1.26",
    "5, 1.5, 36:00:00"
  })
  void aNumberMeansWhatItsFormatSays(int style, String stored, String expected) throws IOException {
    workbook(row("v") + "<row><c s='" + style + "'><v>" + stored + "</v></c></row>");
    assertThat(table(read("in.xlsx"))).containsExactly("v", expected);
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    settings = "<workbookPr date1904='1'/>";
    workbook(row("v") + "<row><c s='1'><v>44012</v></c></row>");
    assertThat(table(read("in.xlsx"))).containsExactly("v", "2024-07-01");
  }

  @Test
  void cellsKeepTheirPlacesBelowATitle() throws IOException {
    strings = "<si><r><t>00</t></r><r><rPr/><t>7_x000D_</t></r><rPh><t>sound</t></rPh></si>";
    workbook(
        row("", "Stock")
            + row()
            + row("", "code", "ok")
            + "<row r='7'><c r='B7' t='s'><v>0</v></c><c r='C7' t='b'><v>1</v></c></row>"
            + "<row><c r='B8'><f>1+1</f></c><c t='e'><v>#N/A</v></c><c r='E8'><f>2</f><v>2</v></c></row>");
    Batch batch = read("in.xlsx");
    assertThat(table(batch)).containsExactly("code|ok|column_5", "007\r|true|null", "null|#N/A|2");
    assertThat(batch.origins().apply(1)).isEqualTo(new Origin(folder.resolve("in.xlsx"), 8, false));
    assertThat(notes(batch)).contains("never calculated");
    batch.detections().getFirst().options().forEach(this::option);
    assertThat(table(read("in.xlsx"))).isEqualTo(table(batch));
  }

  @Test
  void theSheetIsFoundOrNamed() throws IOException {
    workbook("", row("about") + row("x"), row("id") + row("1"));
    assertThat(table(read("in.xlsx"))).containsExactly("about", "x");
    assertThat(notes(read("in.xlsx"))).contains("Only the sheet \"S2\"");
    declared = List.of("id");
    assertThat(table(read("in.xlsx"))).containsExactly("id", "1");
    option("sheet", "s2");
    assertThat(table(read("in.xlsx"))).containsExactly("about", "x");
    option("sheet", "3");
    assertThat(table(read("in.xlsx"))).containsExactly("id", "1");
    option("sheet", "Totals");
    assertThat(refusal("in.xlsx").kind()).isEqualTo(Failure.Kind.CONTRACT);
  }

  @Test
  void whatIsNoSoundWorkbookIsRefused() throws IOException {
    write("in.xlsx", "id,name\n");
    assertThat(refusal("in.xlsx")).hasMessageContaining("no .xlsx workbook");
    workbook(row("v") + "<row><c t='s'><v>5</v></c></row>");
    assertThat(refusal("in.xlsx")).hasMessageContaining("line 2").hasMessageContaining("damaged");
  }

  @Test
  void aSmallWorkbookMayNotExpandWithoutBound() throws IOException {
    strings = "<si><t>" + "x".repeat(1 << 20) + "</t></si>";
    workbook("<row><c t='s'><v>0</v></c></row>".repeat(300));
    option("skip_rows", "299");
    assertThat(refusal("in.xlsx")).hasMessageContaining("expands past the limit");
  }
}
