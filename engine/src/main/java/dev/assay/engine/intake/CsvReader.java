package dev.assay.engine.intake;

import dev.assay.engine.core.Severity;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a delimited file: in place where it is large and regular, else record by record. */
final class CsvReader {
  private final Options options;
  private final Landing landing;
  private final long smallestInPlace;

  CsvReader(Options options, Landing landing, long smallestInPlace) {
    this.options = options;
    this.landing = landing;
    this.smallestInPlace = smallestInPlace;
  }

  void read(SourceFile file, String formatWord) throws IOException {
    CsvDetector detector = new CsvDetector(file.path(), options, landing);
    CsvDetector.Finding found =
        detector.detect(Set.of("tsv", "tab").contains(formatWord) ? "\t" : ",");
    Layout layout = found.layout();
    Cells header = layout.header();
    if (header != null && header.fault() != null) {
      throw new Unreadable(
          "The header cannot be split into names. "
              + header.fault()
              + " Mend it, or set quote or skip_rows in source.options.",
          header.line());
    }
    try (TextWindow text = detector.open()) {
      report(found, text);
      Table table = new Table(layout, options, landing);
      if (!(mayReadInPlace(file, found, text) && readInPlace(file, found, text, table))) {
        table.load(new CsvRows(text, found.dialect()), found.dialect());
      }
    }
  }

  private boolean mayReadInPlace(SourceFile file, CsvDetector.Finding found, TextWindow text) {
    Layout layout = found.layout();
    Dialect dialect = found.dialect();
    return file.size() >= smallestInPlace
        && landing.takesScans()
        && text.isVerbatim()
        && dialect.delimiter().matches("[,;|\t]")
        && dialect.quote() == '"'
        && !dialect.spaced()
        && options.skipFooter() == 0
        && layout.firstLine() == 1
        && layout.width() > 1
        // Whether an unnamed column is empty throughout shows only by reading all of it.
        && IntStream.range(0, layout.width()).allMatch(layout::isUsed);
  }

  private boolean readInPlace(
      SourceFile file, CsvDetector.Finding found, TextWindow text, Table table) throws IOException {
    int width = found.layout().width();
    Optional<CsvAudit.Count> count =
        CsvAudit.of(file.path(), text.position(), found.dialect(), width, landing);
    if (count.isEmpty()) {
      return false;
    }
    int headerLines = options.header() ? 1 : 0;
    String settings =
        "header = %s, delim = %s, quote = '\"', escape = '\"'"
            .formatted(options.header(), Sql.text(found.dialect().delimiter()));
    landing.addInPlace(
        Scan.csvSettings(settings, width),
        table.columns(),
        count.get().lines() - headerLines,
        headerLines + 1);
    new Skipping(options, landing).reportBlank(count.get().blankLines(), count.get().lines() + 1);
    return true;
  }

  private void report(CsvDetector.Finding found, TextWindow text) {
    Dialect dialect = found.dialect();
    Layout layout = found.layout();
    Map<String, String> pinned = new LinkedHashMap<>();
    pinned.put("delimiter", dialect.delimiter());
    pinned.put(
        "quote",
        dialect.quote() == Dialect.NO_QUOTE ? "none" : Character.toString(dialect.quote()));
    pinned.put("encoding", options.encodingName());
    pinned.putAll(Table.pinned(layout, options));
    String summary =
        Lines.summary(text, options, dialect.name())
            + (dialect.spaced() ? " and space" : "")
            + " · "
            + Table.summary(layout, "line");
    landing.detected(summary, layout.width() == 0 ? Map.of() : pinned);
    Dialect rival = found.rival();
    if (rival != null) {
      landing.note(
          Severity.WARNING,
          "Both %s and %s would separate the columns; %s was taken. Set delimiter in source.options to settle it."
              .formatted(dialect.name(), rival.name(), dialect.name()),
          layout.firstLine());
    }
  }
}
