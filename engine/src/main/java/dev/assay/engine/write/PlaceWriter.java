package dev.assay.engine.write;

import dev.assay.engine.bind.Shelf;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Failure;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.StoredFile;
import dev.assay.engine.ledger.StoredFile.Segment;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Blend;
import dev.assay.engine.stored.FileRows;
import dev.assay.engine.stored.Partitions;
import dev.assay.engine.stored.Place;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Stages the files that turn a place into a blend. It rewrites no file whose rows all stay, unless
 * the place is that one file.
 */
public final class PlaceWriter {
  /**
   * A smaller file is written anew in less time than it takes to load the library that joins row
   * groups.
   */
  private static final long JOIN_BYTES = 1 << 20;

  /** A merge rewrites a whole part for one row, so its parts are no larger than this. */
  private static final long KEYED_PART_ROWS = 8 * 122_880;

  private final Evaluator evaluator;
  private final Shelf shelf;
  private final Transaction transaction;
  private final Stamp stamp;
  private final Parts parts;
  private final Place place;
  private final Blend blend;
  private final List<Slot> columns;

  public PlaceWriter(
      Evaluator evaluator,
      Shelf shelf,
      Transaction transaction,
      Stamp stamp,
      Parts parts,
      Place place,
      Blend blend) {
    this.evaluator = evaluator;
    this.shelf = shelf;
    this.transaction = transaction;
    this.stamp = stamp;
    this.parts = parts;
    this.place = place;
    this.blend = blend;
    // A folder's parts and partition folders stay, so new ones must spell a column as they do.
    Optional<Table> stored = blend.old().filter(_ -> place.isFolder());
    columns =
        blend.all().columns().stream()
            .map(
                slot ->
                    slot.named(stored.flatMap(old -> old.find(slot.name())).orElse(slot).name()))
            .toList();
  }

  /** Those that the place has afterwards. */
  public List<Slot> columns() {
    return columns;
  }

  /** {@code keyed} says that later commits will replace some of the rows. */
  public void write(List<Scalar> partitionBy, boolean keyed) {
    if (columns.isEmpty()) {
      return;
    }
    evaluator.session().job().begin("Writing " + place.path().getFileName());
    Table old = blend.old().orElse(null);
    List<SourceFile> files = place.files(blend.span());
    List<SourceFile> touched = old == null ? files : touched(old, files);
    long added = evaluator.count(blend.batch().rows());
    if (old != null && touched.isEmpty() && added == 0) {
      return;
    }
    if (!place.isFolder()) {
      writeFile(old, touched.isEmpty(), added);
      return;
    }
    touched.forEach(parts::remove);
    long kept = old == null || touched.isEmpty() ? 0 : rewriteParts(touched);
    // An empty part keeps the table's columns, and its state, while it has no rows.
    if (added > 0 || (kept == 0 && touched.size() == files.size())) {
      addParts(
          Partitions.of(aligned(blend.batch()), added, partitionBy, evaluator::answer),
          keyed ? KEYED_PART_ROWS : Long.MAX_VALUE);
    }
  }

  private List<SourceFile> touched(Table old, List<SourceFile> files) {
    Rows rows = blend.edit().apply(old).touched();
    if (rows instanceof Rows.All || columns.stream().anyMatch(slot -> differs(old, slot))) {
      return files;
    }
    List<Term> decisive =
        blend.decisive().stream()
            .flatMap(name -> old.find(name).stream())
            .map(Slot::term)
            .distinct()
            .toList();
    if (!decisive.isEmpty() && place.isFolder()) {
      evaluator.keep(old.space(), decisive);
    }
    RoaringBitmap numbers = evaluator.set(rows);
    FileRows starts = new FileRows((Space.Read) old.space());
    boolean adds = evaluator.count(blend.batch().rows()) > 0;
    return IntStream.range(0, files.size())
        .filter(
            i ->
                starts.start(i) == starts.start(i + 1)
                    ? adds && !place.delta()
                    : numbers.intersects(starts.start(i), starts.start(i + 1)))
        .mapToObj(files::get)
        .toList();
  }

  /**
   * Whether the stored files can no longer stand beside new ones. Each must name every masked
   * column, or it would be masked again.
   */
  private static boolean differs(Table old, Slot column) {
    return old.find(column.name())
        .map(stored -> !stored.term().type().equals(column.term().type()))
        .orElse(column.masked());
  }

  private void writeFile(@Nullable Table old, boolean untouched, long added) {
    Path file = place.path();
    Path staged = transaction.scratchFor(file);
    List<Segment> segments = new ArrayList<>();
    if (old == null) {
      write(blend.batch(), staged);
    } else {
      transaction.carryOver(file);
      long stored = evaluator.count(old.rows());
      if (untouched && old.columns().size() == columns.size() && joined(staged, stored + added)) {
        segments.addAll(segments(file, 0, stored, evaluator.set(old.rows())));
      } else {
        segments.addAll(
            segments(file, 0, stored, evaluator.set(blend.kept().orElseThrow().rows())));
        write(blend.all(), staged);
      }
    }
    segments.add(new Segment(transaction.number(), added));
    transaction.put(staged, file, segments.stream().filter(segment -> segment.rows() > 0).toList());
  }

  private boolean joined(Path staged, long rows) {
    Path file = place.path();
    if (Target.isCsv(file) || file.toFile().length() < JOIN_BYTES) {
      return false;
    }
    Path batch = transaction.scratchFor(file);
    write(aligned(blend.batch()), batch);
    if (!RowGroups.join(file, batch, staged, blend.span())) {
      return false;
    }
    check(
        rows,
        evaluator
            .session()
            .number("SELECT num_rows FROM parquet_file_metadata(" + Sql.file(staged) + ")"));
    return true;
  }

  /** Gives the number of rows that stay. */
  private long rewriteParts(List<SourceFile> files) {
    Table stored = shelf.stored(place, files, blend.span());
    Table kept = parts.inFile(aligned(blend.edit().apply(stored).kept()));
    RoaringBitmap numbers = evaluator.set(kept.rows());
    FileRows starts = new FileRows((Space.Read) stored.space());
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i).path();
      long start = starts.start(i);
      long end = starts.start(i + 1);
      long count = numbers.rangeCardinality(start, end);
      if (count > 0 || !place.delta()) {
        transaction.carryOver(file);
      }
      if (count > 0) {
        Path staged = transaction.scratch(place.path());
        check(count, TableWriter.writeRange(evaluator, kept, start, end - 1, staged, blend.span()));
        parts.succeed(
            files.get(i),
            staged,
            Place.successorOf(file, stamp.time(), stamp.runId() + transaction.number()),
            segments(file, start, end, numbers));
      }
    }
    return numbers.getLongCardinality();
  }

  private void addParts(Partitions partitions, long partRows) {
    Table rows = parts.inFile(partitions.rows());
    long total = evaluator.count(rows.rows());
    long done = 0;
    int serial = 0;
    for (Map.Entry<String, Long> folder : partitions.folders().entrySet()) {
      long end = done + folder.getValue();
      do {
        long count = Math.min(end - done, partRows);
        Path staged = transaction.scratch(place.path());
        if (count == total) {
          write(rows, staged);
        } else {
          RoaringBitmap numbers = evaluator.set(rows.rows());
          check(
              count,
              TableWriter.writeRange(
                  evaluator,
                  rows,
                  numbers.select((int) done),
                  numbers.select((int) (done + count - 1)),
                  staged,
                  blend.span()));
        }
        Path part =
            place
                .path()
                .resolve(folder.getKey())
                .resolve(
                    Place.partName(stamp.time(), serial++, stamp.runId() + transaction.number()));
        parts.add(
            staged,
            part,
            count == 0 ? List.of() : List.of(new Segment(transaction.number(), count)));
        done += count;
      } while (done < end);
    }
  }

  /**
   * What is left of a stored file's segments. Rows that are on no record count as older than all
   * others, but as new in a Delta table, where other programs add rows at any time.
   */
  private List<Segment> segments(Path file, long start, long end, RoaringBitmap kept) {
    List<Segment> stored =
        transaction
            .recordOf(file)
            .filter(record -> record.rows() == end - start)
            .map(StoredFile::segments)
            .orElse(List.of(new Segment(place.delta() ? transaction.number() : 0, end - start)));
    List<Segment> left = new ArrayList<>();
    long at = start;
    for (Segment segment : stored) {
      left.add(new Segment(segment.commit(), kept.rangeCardinality(at, at + segment.rows())));
      at += segment.rows();
    }
    return left;
  }

  /** With the place's columns, in their order and types. */
  private Table aligned(Table table) {
    return table.withColumns(
        columns.stream()
            .map(
                column -> {
                  String type = column.term().type();
                  Term term = table.find(column.name()).map(Slot::term).orElse(Term.nothing(type));
                  return column.holding(
                      term.type().equals(type)
                          ? term
                          : type.equals(Sql.TEXT)
                              ? Stack.asText(term)
                              : Term.of(type, "CAST(" + term + " AS " + type + ")", term));
                })
            .toList());
  }

  private void write(Table table, Path staged) {
    // Counted first, so that rows which a query makes are made once.
    long count = evaluator.count(table.rows());
    check(
        count,
        TableWriter.store(evaluator, table, staged, Target.isCsv(place.path()), blend.span()));
  }

  private void check(long counted, long written) {
    if (counted != written) {
      throw Failure.resource(
          String.format(
              Locale.ROOT,
              "%,d rows were counted for %s, but %,d were written, so nothing was stored.",
              counted,
              place.path(),
              written),
          blend.span());
    }
  }
}
