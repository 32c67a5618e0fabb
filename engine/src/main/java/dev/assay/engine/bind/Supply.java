package dev.assay.engine.bind;

import dev.assay.engine.increment.Arrivals;
import dev.assay.engine.increment.Portion;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a source holds once earlier stages have run.
 *
 * @param files those whose rows stay as they are
 * @param edited the other files, with what will be left of their rows
 * @param coming rows that are yet to be written
 * @param fileColumns the columns that date each row by its file
 */
record Supply(
    Source source,
    List<SourceFile> files,
    List<Edited> edited,
    List<Table> coming,
    List<String> fileColumns) {
  private static final String NEW = "\0new";

  record Edited(List<SourceFile> files, Space.Read read, Table kept) {}

  /** Rows, and a term that says which of them the target has not loaded. */
  record Offer(Table rows, Term isNew, List<Space.Read> reads) {}

  boolean isEmpty() {
    return source.feed() == null && files.isEmpty() && edited.isEmpty() && coming.isEmpty();
  }

  /** Without the files that hold nothing new. */
  Supply onlyNew(Arrivals arrivals) {
    return new Supply(
        source,
        files.stream().filter(arrivals::isNew).toList(),
        edited.stream().filter(part -> part.files.stream().anyMatch(arrivals::isNew)).toList(),
        coming,
        fileColumns);
  }

  Supply from(Source other) {
    return new Supply(other, files, edited, coming, fileColumns);
  }

  /** Without {@code arrivals} every row counts as new. */
  Offer offer(Shelf shelf, @Nullable Arrivals arrivals) {
    List<Table> parts = new ArrayList<>();
    List<Term> flags = new ArrayList<>();
    List<Space.Read> reads = new ArrayList<>();
    if (!files.isEmpty() || source.feed() != null) {
      reads.add(shelf.reader().read(source, files));
      parts.add(
          NodeRows.dated(
              shelf.table(reads.getFirst(), source, true),
              fileColumns,
              files,
              reads.getFirst().terms().getLast()));
      flags.add(arrivals == null ? Portion.ALL : arrivals.isNew(reads.getFirst(), files));
    }
    for (Edited part : edited) {
      parts.add(part.kept);
      flags.add(arrivals == null ? Portion.ALL : arrivals.isNew(part.read, part.files));
    }
    coming.forEach(_ -> flags.add(Portion.ALL));
    parts.addAll(coming);
    if (flags.stream().allMatch(Portion.ALL::equals)) {
      return new Offer(Stack.of(parts, source.span()), Portion.ALL, reads);
    }
    Table all =
        Stack.of(
            IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i).with(Slot.read(NEW, flags.get(i), false)))
                .toList(),
            source.span());
    return new Offer(
        all.without(slot -> slot.isCalled(NEW)), all.find(NEW).orElseThrow().term(), reads);
  }
}
