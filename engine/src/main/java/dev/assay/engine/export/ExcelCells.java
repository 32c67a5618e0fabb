package dev.assay.engine.export;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.inspect.Excerpt;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cells as a worksheet spells them. A value that Excel would round or shift is stored as text. */
final class ExcelCells {
  /** Plain, text, day and moment; the same four on red; and the header. */
  static final String STYLES =
      """
      <numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/><numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>
      <fonts count="3"><font><sz val="11"/><name val="Calibri"/></font><font><sz val="11"/><color rgb="FF9C0006"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
      <fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFFFC7CE"/></patternFill></fill></fills>
      <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
      <cellXfs count="9">%s%s</cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"""
          .formatted(
              IntStream.range(0, 8)
                  .mapToObj(
                      style ->
                          format(List.of(0, 49, 164, 165).get(style % 4), style / 4, style / 4 * 2))
                  .collect(joining()),
              format(49, 2, 0));

  private static final int PLAIN = 0;
  private static final int TEXT = 1;
  private static final int DAY = 2;
  private static final int MOMENT = 3;
  private static final int FAILED = 4;
  private static final int HEADER = 8;
  private static final int LONGEST_TEXT = 32_767;
  private static final int EXACT_DIGITS = 15;
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  private ExcelCells() {}

  static void header(StringBuilder xml, String name) {
    text(xml, name, HEADER);
  }

  static void cell(StringBuilder xml, Excerpt.Cell cell) {
    String text = cell.text();
    int base = cell.failed() ? FAILED : 0;
    String number = text == null ? null : number(text, cell.form());
    if (text == null) {
      xml.append("<c s=\"").append(base).append("\"/>");
    } else if (number == null) {
      text(xml, text, base + TEXT);
    } else {
      int style =
          cell.form() == Excerpt.Form.DAY
              ? DAY
              : cell.form() == Excerpt.Form.MOMENT ? MOMENT : PLAIN;
      xml.append("<c s=\"")
          .append(base + style)
          .append(cell.form() == Excerpt.Form.FLAG ? "\" t=\"b\"><v>" : "\"><v>")
          .append(number)
          .append("</v></c>");
    }
  }

  private static @Nullable String number(String text, Excerpt.Form form) {
    try {
      return switch (form) {
        case TEXT -> null;
        case FLAG -> text.equals("true") ? "1" : "0";
        case NUMBER ->
            new BigDecimal(text).stripTrailingZeros().precision() <= EXACT_DIGITS ? text : null;
        case DAY -> serial(LocalDate.parse(text).atStartOfDay());
        case MOMENT -> serial(LocalDateTime.parse(text.replace(' ', 'T')));
      };
    } catch (NumberFormatException | DateTimeException _) {
      return null; // Such as nan, or a day before Christ.
    }
  }

  // Excel's calendar is wrong before March 1900, and its format shows no fraction of a second.
  private static @Nullable String serial(LocalDateTime moment) {
    long seconds = ChronoUnit.SECONDS.between(DAY_ZERO, moment);
    if (seconds < 61 * 86_400 || moment.getYear() > 9999 || !moment.withNano(0).equals(moment)) {
      return null;
    }
    return seconds % 86_400 == 0
        ? String.valueOf(seconds / 86_400)
        : String.valueOf(seconds / 86_400.0);
  }

  private static void text(StringBuilder xml, String text, int style) {
    if (text.length() > LONGEST_TEXT) {
      throw Failure.data(
          "A cell has "
              + text.length()
              + " characters, and Excel holds only "
              + LONGEST_TEXT
              + ". Export as CSV or Parquet.",
          Span.NONE);
    }
    xml.append("<c s=\"").append(style).append("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      boolean looksEscaped =
          letter == '_' && text.startsWith("x", at + 1) && text.startsWith("_", at + 6);
      if (letter == '<' || letter == '>' || letter == '&' || letter == '\r') {
        xml.append("&#").append((int) letter).append(';');
      } else if (looksEscaped
          || letter >= 0xFFFE
          || (letter < ' ' && letter != '\n' && letter != '\t')) {
        xml.append("_x%04X_".formatted((int) letter));
      } else {
        xml.append(letter);
      }
    }
    xml.append("</t></is></c>");
  }

  private static String format(int number, int font, int fill) {
    return "<xf numFmtId=\"%d\" fontId=\"%d\" fillId=\"%d\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\"/>"
        .formatted(number, font, fill);
  }
}
