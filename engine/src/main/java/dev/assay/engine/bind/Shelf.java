package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.stored.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives the rows of files as tables. */
public record Shelf(Reader reader) {
  /** What Assay has stored at a place, if anything. */
  public Optional<Table> stored(Place place, Span blame) {
    List<SourceFile> files = place.files(blame);
    return files.isEmpty() ? Optional.empty() : Optional.of(stored(place, files, blame));
  }

  /** The rows of some of a place's files. */
  public Table stored(Place place, List<SourceFile> files, Span blame) {
    Source source = place.source(blame);
    return table(whole(reader.read(source, files), "The target"), source, false);
  }

  /** {@code respell} gives declared columns their fields' spelling. */
  Table table(Space.Read read, Source source, boolean respell) {
    Batch batch = read.batch();
    Set<String> masked =
        new HashSet<>(
            batch.parts().isEmpty()
                ? reader.maskedColumns(read)
                : requireNonNull(batch.parts().getFirst().part()).schema().masked());
    // A CSV file cannot say which of its columns are masked, but its ledger can.
    if (batch.files().size() == 1 && Target.isCsv(batch.files().getFirst())) {
      new Ledger(batch.files().getFirst(), source.volume(), false)
          .maskedColumns()
          .forEach(name -> masked.add(name.toLowerCase(Locale.ROOT)));
    }
    Map<String, String> spellings = new HashMap<>();
    source.declared().forEach(name -> spellings.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
    List<Slot> columns = new ArrayList<>();
    for (int i = 0; i < batch.columns().size(); i++) {
      String name = batch.columns().get(i).name();
      String lower = name.toLowerCase(Locale.ROOT);
      columns.add(
          Slot.read(
              respell ? spellings.getOrDefault(lower, name) : name,
              read.terms().get(i),
              masked.contains(lower)));
    }
    Term number = read.terms().getLast();
    String paths =
        batch.files().stream().map(path -> Sql.text(Mirror.nameOf(path))).collect(joining(", "));
    Feed feed = source.feed();
    Term file =
        feed != null
            ? Term.text(feed.name())
            : batch.files().size() == 1
                ? Term.of(Sql.TEXT, paths)
                : Term.of(Sql.TEXT, "[" + paths + "][" + number + " + 1]", number);
    return new Table(Rows.all(read), List.copyOf(columns), file);
  }

  /** The rows that an incremental stage has noted beside its watermark. */
  Optional<Table> seenRows(Ledger ledger, Span blame) {
    Source source =
        new Source(
                ledger.folder(),
                ledger.seenRows().toString(),
                "parquet",
                null,
                Map.of(),
                null,
                List.of(),
                blame)
            .on(ledger.volume());
    List<SourceFile> files = SourceFiles.list(source);
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(table(reader.read(source, files), source, false));
  }

  /** Only a stage's own source has a place for its malformed records. */
  static Space.Read whole(Space.Read read, String what) {
    if (read.batch().malformed() > 0) {
      String message =
          "%s has %d malformed records, and would be used without them. Mend the file."
              .formatted(what, read.batch().malformed());
      throw new Failure(
          Failure.Kind.DATA,
          Diagnostic.inData(Severity.ERROR, message, read.batch().files().getFirst(), 1));
    }
    return read;
  }
}
