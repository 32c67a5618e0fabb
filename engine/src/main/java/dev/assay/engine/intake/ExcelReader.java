package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.intake.Workbook.Sheet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;

/** Reads one sheet of a workbook. */
final class ExcelReader {
  private static final int MOST_SHEETS_TRIED = 50;

  private record Choice(Sheet sheet, Layout layout) {}

  private final Options options;
  private final Landing landing;

  ExcelReader(Options options, Landing landing) {
    this.options = options;
    this.landing = landing;
  }

  void read(SourceFile file) throws IOException {
    if (file.size() == 0) {
      return;
    }
    try (Archive archive = new Archive(file.path(), landing)) {
      Workbook book = new Workbook(archive);
      if (book.sheets().isEmpty()) {
        throw new Unreadable("It has no worksheet.");
      }
      Source.Option named = options.sheet();
      Choice choice =
          named == null ? likeliest(book) : tried(book, named(book, named, file.path()));
      report(book, choice);
      SheetRows rows = rows(book, choice.sheet());
      new Table(choice.layout(), options, landing).load(rows, null);
      if (rows.firstUncalculated() > 0) {
        landing.note(
            Severity.WARNING,
            "Formulas that were never calculated read as empty. Open the workbook in a spreadsheet and save it again.",
            rows.firstUncalculated());
      }
    } catch (XMLStreamException _) {
      throw SheetRows.damaged(0);
    }
  }

  // The first visible sheet that has a declared name in its header, else the first with any rows.
  private Choice likeliest(Workbook book) throws IOException, XMLStreamException {
    List<Sheet> sheets =
        book.sheets().stream()
            .sorted(Comparator.comparing(Sheet::hidden))
            .limit(MOST_SHEETS_TRIED)
            .toList();
    Choice best = tried(book, sheets.getFirst());
    for (Sheet sheet : sheets.subList(1, sheets.size())) {
      boolean filled = best.layout().width() > 0;
      if (best.layout().declaredNames() > 0
          || (filled && (sheet.hidden() || landing.columns().declared().isEmpty()))) {
        break;
      }
      Choice other = tried(book, sheet);
      best =
          other.layout().declaredNames() > 0 || (!filled && other.layout().width() > 0)
              ? other
              : best;
    }
    return best;
  }

  private static Sheet named(Workbook book, Source.Option option, Path file) {
    String wanted = Options.value(option);
    List<Sheet> sheets = book.sheets();
    int position = wanted.matches("\\d{1,4}") ? Integer.parseInt(wanted) : 0;
    return sheets.stream()
        .filter(sheet -> Columns.folded(sheet.name()).equals(Columns.folded(wanted)))
        .findFirst()
        .or(
            () ->
                position >= 1 && position <= sheets.size()
                    ? Optional.of(sheets.get(position - 1))
                    : Optional.empty())
        .orElseThrow(
            () ->
                Failure.contract(
                    "%s has no sheet \"%s\". Name one of %s, or give its position, counted from 1."
                        .formatted(file.getFileName(), wanted, names(sheets)),
                    option.span()));
  }

  private Choice tried(Workbook book, Sheet sheet) throws IOException, XMLStreamException {
    List<Cells> sample = Layout.sample(rows(book, sheet), landing);
    return new Choice(sheet, Layout.of(sample, options, landing.columns().declared(), true));
  }

  private SheetRows rows(Workbook book, Sheet sheet) throws IOException, XMLStreamException {
    return new SheetRows(book, sheet, options.skippedRows());
  }

  private void report(Workbook book, Choice choice) {
    String name = choice.sheet().name();
    Map<String, String> pinned = new LinkedHashMap<>(Map.of("sheet", name));
    pinned.putAll(Table.pinned(choice.layout(), options));
    landing.detected(
        "Excel · sheet " + name + " · " + Table.summary(choice.layout(), "row"), pinned);
    if (options.sheet() == null && book.sheets().size() > 1) {
      landing.note(
          Severity.WARNING,
          "Only the sheet \"%s\" was read, out of %s. Set sheet in source.options to choose."
              .formatted(name, names(book.sheets())),
          1);
    }
  }

  private static String names(List<Sheet> sheets) {
    return sheets.stream()
        .limit(MOST_SHEETS_TRIED)
        .map(sheet -> '"' + sheet.name() + '"')
        .collect(joining(", "));
  }
}
