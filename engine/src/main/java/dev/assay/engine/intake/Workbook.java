package dev.assay.engine.intake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What the sheets of a workbook share: their list, the cell formats and the strings. */
final class Workbook {
  record Sheet(String name, String part, boolean hidden) {}

  private record Relation(String type, String part) {}

  private static final int MOST_ENTRIES = 1_000_000;

  private final Archive archive;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private final SharedStrings strings;
  private boolean countsFrom1904;

  Workbook(Archive archive) throws IOException, XMLStreamException {
    this.archive = archive;
    String main = part(relations(""), "/officeDocument").orElse("xl/workbook.xml");
    Map<String, Relation> relations = relations(main);
    readSheets(main, relations);
    Optional<String> styles = part(relations, "/styles");
    if (styles.isPresent()) {
      readFormats(styles.get());
    }
    Optional<String> shared = part(relations, "/sharedStrings");
    strings = new SharedStrings(shared.isPresent() ? archive.open(shared.get(), false) : null);
  }

  List<Sheet> sheets() {
    return sheets;
  }

  Archive archive() {
    return archive;
  }

  SharedStrings strings() {
    return strings;
  }

  /** A stored number as the text that it stands for under a cell's style. */
  String number(String stored, int style) {
    CellFormat format =
        style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL;
    return format.text(stored, countsFrom1904);
  }

  private void readSheets(String main, Map<String, Relation> relations)
      throws IOException, XMLStreamException {
    eachElement(
        main,
        xml -> {
          if (xml.getLocalName().equals("workbookPr")) {
            countsFrom1904 |= Set.of("1", "true").contains(attribute(xml, "date1904"));
          } else if (xml.getLocalName().equals("sheet")) {
            Relation relation = relations.get(attribute(xml, "id"));
            if (relation != null && relation.type().endsWith("/worksheet")) {
              boolean hidden = attribute(xml, "state").toLowerCase(Locale.ROOT).contains("hidden");
              sheets.add(new Sheet(attribute(xml, "name"), relation.part(), hidden));
            }
          }
        });
  }

  private void readFormats(String part) throws IOException, XMLStreamException {
    Map<String, CellFormat> own = new HashMap<>();
    String[] section = {""};
    eachElement(
        part,
        xml -> {
          switch (xml.getLocalName()) {
            case "numFmts", "cellStyleXfs", "cellXfs", "dxfs" -> section[0] = xml.getLocalName();
            case "numFmt" -> {
              if (section[0].equals("numFmts")) {
                own.put(
                    attribute(xml, "numFmtId"), CellFormat.ofCode(attribute(xml, "formatCode")));
              }
            }
            case "xf" -> {
              if (section[0].equals("cellXfs")) {
                formats.add(own.computeIfAbsent(attribute(xml, "numFmtId"), CellFormat::builtIn));
              }
            }
            default -> {}
          }
        });
  }

  private Map<String, Relation> relations(String owner) throws IOException, XMLStreamException {
    String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
    Map<String, Relation> relations = new HashMap<>();
    eachElement(
        folder + "_rels/" + owner.substring(folder.length()) + ".rels",
        xml -> {
          String target = attribute(xml, "Target");
          String part =
              (target.startsWith("/") ? target : folder + target)
                  .replaceFirst("^[^/]*/\\.\\./", "")
                  .replace("./", "");
          relations.put(attribute(xml, "Id"), new Relation(attribute(xml, "Type"), part));
        });
    return relations;
  }

  private Optional<String> part(Map<String, Relation> relations, String type) {
    return relations.values().stream()
        .filter(relation -> relation.type().endsWith(type))
        .map(Relation::part)
        .filter(archive::has)
        .findFirst();
  }

  private void eachElement(String part, Consumer<XMLStreamReader> action)
      throws IOException, XMLStreamException {
    XMLStreamReader xml = archive.open(part, false);
    for (int count = 0; xml.hasNext(); ) {
      if (xml.next() == XMLStreamReader.START_ELEMENT) {
        if (++count > MOST_ENTRIES) {
          throw new Unreadable(
              "The workbook has more styles or sheets than the limit of " + MOST_ENTRIES + ".");
        }
        action.accept(xml);
      }
    }
  }

  // In any namespace, since the strict and the usual form of the format differ in those.
  private static String attribute(XMLStreamReader xml, String name) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }
}
