package dev.assay.engine.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, read only as far as cells have asked. */
final class SharedStrings {
  private static final int MOST_BYTES = 512 << 20;
  private static final int PAGE_STRINGS = 1024;
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final @Nullable XMLStreamReader xml;
  private final List<Cells> pages = new ArrayList<>();
  private int count;
  private long size;

  SharedStrings(@Nullable XMLStreamReader xml) {
    this.xml = xml;
  }

  /** The text of the element that the reader stands at, without its pronunciation guides. */
  static String richText(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    boolean pronunciation = false;
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      if (event == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("t")) {
        String run = xml.getElementText();
        text.append(pronunciation ? "" : run);
      } else if (event == XMLStreamReader.START_ELEMENT || event == XMLStreamReader.END_ELEMENT) {
        depth += event == XMLStreamReader.START_ELEMENT ? 1 : -1;
        pronunciation ^= xml.getLocalName().equals("rPh");
      }
      if (text.length() > Limits.RECORD_BYTES) {
        throw Limits.longRecord(0);
      }
    }
    return unescaped(text.toString());
  }

  /** Restores what XML cannot hold, such as _x000D_ for a carriage return. */
  static String unescaped(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  /** Tells whether there is such a string, and if so adds it as a cell. */
  boolean addTo(Cells row, int index) throws XMLStreamException {
    while (index >= count && xml != null && xml.hasNext()) {
      if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("si")) {
        keep(richText(xml));
      }
    }
    if (index < 0 || index >= count) {
      return false;
    }
    Cells page = pages.get(index / PAGE_STRINGS);
    row.add(page.bytes(), page.start(index % PAGE_STRINGS), page.end(index % PAGE_STRINGS));
    return true;
  }

  private void keep(String text) {
    if (count++ % PAGE_STRINGS == 0) {
      pages.add(new Cells());
    }
    Cells page = pages.getLast();
    size += 2L * Integer.BYTES - page.size();
    page.add(text);
    size += page.size();
    if (size > MOST_BYTES) {
      throw new Unreadable(
          "The workbook has more distinct text than the limit of "
              + (MOST_BYTES >> 20)
              + " MB. Save the sheet as CSV.");
    }
  }
}
