package dev.assay.engine.intake;

import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Streams a sheet's rows as text. A row ends at its last value. */
final class SheetRows implements Rows {
  private final Workbook book;
  private final XMLStreamReader xml;
  private final long skippedRows;
  private long row;
  private int column;
  private long firstUncalculated;

  SheetRows(Workbook book, Workbook.Sheet sheet, long skippedRows)
      throws IOException, XMLStreamException {
    this.book = book;
    this.skippedRows = skippedRows;
    xml = book.archive().open(sheet.part(), true);
  }

  static Unreadable damaged(long row) {
    return new Unreadable(
        "The workbook is damaged. Open it in a spreadsheet and save it again.", row);
  }

  @Override
  public boolean next(Cells cells) {
    try {
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("row")) {
          String number = xml.getAttributeValue(null, "r");
          row = number == null ? row + 1 : Integer.parseUnsignedInt(number);
          readRow(cells);
          book.archive().spend((long) cells.size() + cells.count());
          if (row > skippedRows) {
            return true;
          } else if (row <= 0) {
            throw damaged(0);
          }
        }
      }
      return false;
    } catch (XMLStreamException | NumberFormatException _) {
      throw damaged(row);
    }
  }

  @Override
  public long bytesRead() {
    return book.archive().bytesRead();
  }

  /** The first row with a formula whose result the workbook does not hold, or 0. */
  long firstUncalculated() {
    return firstUncalculated;
  }

  private void readRow(Cells cells) throws XMLStreamException {
    cells.start(row);
    column = -1;
    while (nextChild()) {
      if (xml.getLocalName().equals("c")) {
        readCell(cells);
      } else {
        skipElement();
      }
    }
  }

  private void readCell(Cells cells) throws XMLStreamException {
    String type = "n";
    int style = 0;
    column++;
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      switch (xml.getAttributeLocalName(i)) {
        case "r" -> column = columnOf(xml.getAttributeValue(i));
        case "s" -> style = Integer.parseInt(xml.getAttributeValue(i));
        case "t" -> type = xml.getAttributeValue(i);
        default -> {}
      }
    }
    String stored = "";
    String inline = "";
    boolean formula = false;
    while (nextChild()) {
      switch (xml.getLocalName()) {
        case "v" -> stored = xml.getElementText();
        case "is" -> inline = SharedStrings.richText(xml);
        default -> {
          formula |= xml.getLocalName().equals("f");
          skipElement();
        }
      }
    }
    if (!inline.isEmpty()) {
      padded(cells).add(inline);
    } else if (!stored.isEmpty()) {
      add(padded(cells), stored, type, style);
    } else if (formula && !type.equals("str") && firstUncalculated == 0 && row > skippedRows) {
      firstUncalculated = row;
    }
  }

  private void add(Cells cells, String stored, String type, int style) throws XMLStreamException {
    switch (type) {
      case "s" -> {
        if (!book.strings().addTo(cells, Integer.parseInt(stored.strip()))) {
          throw damaged(row);
        }
      }
      case "n" -> cells.add(book.number(stored, style));
      case "b" -> cells.add(stored.equals("1") ? "true" : stored.equals("0") ? "false" : stored);
      default -> cells.add(SharedStrings.unescaped(stored));
    }
  }

  private Cells padded(Cells cells) {
    if (column >= Limits.COLUMNS) {
      throw Limits.manyColumns(row);
    } else if (column < cells.count()) {
      throw damaged(row);
    }
    while (cells.count() < column) {
      cells.add(0, 0);
    }
    return cells;
  }

  private static int columnOf(String reference) {
    int number = 0;
    for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
      number = 26 * number + (reference.charAt(i) & 0x1F);
    }
    return number - 1;
  }

  private boolean nextChild() throws XMLStreamException {
    return xml.nextTag() == XMLStreamReader.START_ELEMENT;
  }

  private void skipElement() throws XMLStreamException {
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      depth +=
          event == XMLStreamReader.START_ELEMENT
              ? 1
              : event == XMLStreamReader.END_ELEMENT ? -1 : 0;
    }
  }
}
