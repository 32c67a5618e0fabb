package dev.assay.engine.inspect;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.roaringbitmap.RoaringBitmap;

/**
 * What the edits since the last save do, as rows of the source.
 *
 * @param quarantined now, and not under the saved text
 * @param released quarantined under the saved text, and now neither that nor removed by a step
 */
public record Delta(RoaringBitmap quarantined, RoaringBitmap released) {
  /** Empty where nothing is saved, or the saved contract reads other rows. */
  public static Optional<Delta> of(Inspection in) {
    Flow saved = in.saved();
    if (saved == null || !readSameRows(in, saved)) {
      return Optional.empty();
    }
    RoaringBitmap now = ended(in, in.flow(), Fate.QUARANTINED::equals);
    RoaringBitmap then = ended(in, saved, Fate.QUARANTINED::equals);
    RoaringBitmap gone = ended(in, in.flow(), fate -> fate != Fate.GOOD && fate != Fate.UNKNOWN);
    return Optional.of(
        new Delta(RoaringBitmap.andNot(now, then), RoaringBitmap.andNot(then, gone)));
  }

  /** Which of a few rows the saved text does not quarantine. None where that is not known. */
  static RoaringBitmap freshAmong(Inspection in, Space space, RoaringBitmap rows) {
    Flow saved = in.saved();
    return saved != null
            && Inspection.same(space, in.flow().source().space())
            && readSameRows(in, saved)
        ? RoaringBitmap.andNot(rows, ended(in, saved, Fate.QUARANTINED::equals))
        : new RoaringBitmap();
  }

  // Declaring a field has a small file read anew, into a space with another key and the same rows.
  private static boolean readSameRows(Inspection in, Flow saved) {
    Space now = in.flow().source().space();
    Space then = saved.source().space();
    return Inspection.same(now, then)
        || (!filesOf(now).isEmpty()
            && filesOf(now).equals(filesOf(then))
            && in.evaluator().count(Rows.all(now)) == in.evaluator().count(Rows.all(then))
            && !(now instanceof Space.Made));
  }

  private static List<Path> filesOf(Space space) {
    return switch (space) {
      case Space.Read read -> read.batch().files();
      case Space.Derived derived ->
          derived.query().inputs().stream()
              .flatMap(input -> filesOf(input.rows().space()).stream())
              .toList();
    };
  }

  static RoaringBitmap ended(Inspection in, Flow flow, Predicate<Fate> how) {
    Space source = flow.source().space();
    return in.evaluator()
        .set(
            Rows.any(
                source,
                Exit.of(flow).stream()
                    .filter(exit -> how.test(exit.fate()))
                    .map(exit -> lifted(exit.table().rows(), source))
                    .toList()));
  }

  /** The rows of the source that these were made from. */
  static Rows lifted(Rows rows, Space source) {
    if (Inspection.same(rows.space(), source) || !(rows.space() instanceof Space.Made made)) {
      return rows;
    }
    Term parent = made.terms().getFirst();
    Query parents =
        new Query(
            "SELECT " + parent + " FROM r WHERE " + parent + " IS NOT NULL",
            List.of(Query.Input.of("r", rows, List.of(parent))),
            Span.NONE);
    return lifted(Rows.selected(made.parent(), parents), source);
  }
}
