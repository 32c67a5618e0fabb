package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.increment.Arrivals;
import dev.assay.engine.increment.Cursor;
import dev.assay.engine.increment.Portion;
import dev.assay.engine.increment.Watermark;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.stored.Timeline;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a supply that a stage reads.
 *
 * @param rows empty where there is nothing to read
 * @param unreadable the values by which rows had to be chosen, and could not be
 */
record Choice(
    Optional<Table> rows,
    List<Space.Read> reads,
    List<Check.Original> unreadable,
    Portion portion) {
  static Choice of(Stage stage, Mode mode, Supply supply, Shelf shelf, Stamp stamp) {
    Loading loading = stage.loading();
    Target target = stage.target();
    boolean resumes =
        mode.kind() == Mode.Kind.RESUME
            || (loading.incremental() && (mode.kind() == Mode.Kind.NEXT || supply.isEmpty()));
    Progress before =
        resumes && target != null ? Ledger.of(target).state().progress() : Progress.NONE;
    if (supply.isEmpty()) {
      boolean drained =
          loading.incremental()
              && before.hasLoaded()
              && !loading.needsFiles()
              && mode.kind() != Mode.Kind.REBUILD;
      if (!stage.policy().skipEmpty() && !drained) {
        throw Pipeline.noMatch(supply.source());
      }
      return nothing(supply, before, Pipeline.skipped(stage));
    }
    if (supply.source().feed() != null) {
      Progress known =
          target == null || mode.replaces(target) || !loading.incremental()
              ? Progress.NONE
              : before;
      Supply wanted =
          supply.from(
              mode.window().isOpen()
                  ? Feeds.wanted(supply.source(), stage, known, stamp)
                  : supply.source());
      return new Chooser(stage, mode, shelf, known, null).choose(wanted, wanted);
    }
    if (target == null || !before.hasLoaded()) {
      return new Chooser(stage, mode, shelf, Progress.NONE, null).choose(supply, supply);
    }
    Progress.Mark mark = before.mark();
    boolean rebounded = mark != null && !mark.bounds().equals(Watermark.boundsOf(loading));
    Arrivals arrivals =
        new Arrivals(Ledger.of(target), rebounded ? Progress.NONE : before, shelf.reader()::hash);
    Supply fresh = supply.onlyNew(arrivals);
    if (fresh.isEmpty() && mode.window().isOpen()) {
      String why =
          loading.incremental()
              ? " has nothing new to read."
              : " is skipped: a run that was cut short has stored these files.";
      return nothing(
          supply,
          before,
          new Diagnostic(
              Severity.INFO,
              "The stage " + stage.name() + why,
              null,
              supply.source().span(),
              null));
    }
    return mode.replaces(target) || !loading.incremental()
        ? new Chooser(stage, mode, shelf, Progress.NONE, null).choose(supply, supply)
        : new Chooser(stage, mode, shelf, before, arrivals)
            .choose(supply, mode.window().isOpen() ? fresh : supply);
  }

  private static Choice nothing(Supply supply, Progress before, Diagnostic why) {
    return new Choice(
        Optional.empty(),
        List.of(),
        List.of(),
        new Portion(supply.files(), List.of(), before, null, List.of(why)));
  }

  /** Narrows the rows of the files that are read. {@code arrivals} is null where all are new. */
  private record Chooser(
      Stage stage, Mode mode, Shelf shelf, Progress before, @Nullable Arrivals arrivals) {
    Choice choose(Supply all, Supply read) {
      Loading loading = stage.loading();
      Scalar field = loading.cursor();
      boolean marks =
          loading.incremental()
              && field != null
              && mode.kind() != Mode.Kind.WHOLE
              && stage.target() != null;
      List<Diagnostic> notes = marks ? List.of() : repeats(all, read);
      Supply.Offer offer = read.offer(shelf, arrivals);
      Table table = offer.rows();
      if (!offer.isNew().equals(Portion.ALL)) {
        table =
            table.only(
                table.rows().and(Rows.where(table.space(), offer.isNew(), read.source().span())));
      }
      List<Check.Original> unreadable = new ArrayList<>();
      Watermark watermark = marks ? watermark(table, requireNonNull(field)) : null;
      Rows rows = table.rows();
      Scalar day = stage.target() == null ? null : stage.target().dateColumn();
      if (watermark != null) {
        unreadable.addAll(watermark.cursor().conversions());
        rows =
            loading.bounds().isOpen()
                ? watermark.fresh()
                : watermark.fresh().and(watermark.inBounds());
      } else if (!loading.bounds().isOpen()) {
        rows =
            rows.and(
                within(
                    table,
                    requireNonNull(day == null || loading.incremental() ? field : day),
                    loading.bounds(),
                    unreadable));
      }
      if (!mode.window().isOpen()) {
        Rows inside =
            offer.rows().rows().and(within(table, requireNonNull(day), mode.window(), unreadable));
        // What is new comes along, so that the next run does not load the window's rows again.
        rows = loading.incremental() ? Rows.any(table.space(), List.of(inside, rows)) : inside;
      }
      return new Choice(
          Optional.of(table.only(rows)),
          offer.reads(),
          unreadable,
          new Portion(all.files(), read.files(), before, watermark, notes));
    }

    private Rows within(
        Table table, Scalar column, Window window, List<Check.Original> unreadable) {
      Cursor cursor = Cursor.ofTime(Feeds.comparable(table, stage), column, stage);
      unreadable.addAll(cursor.conversions());
      return cursor.within(table, window);
    }

    private Watermark watermark(Table table, Scalar field) {
      Progress.Mark mark = before.mark();
      if (mark != null && !mark.field().equalsIgnoreCase(field.text())) {
        throw Failure.contract(
            "The target was loaded by "
                + mark.field()
                + ", so it cannot tell which rows are new by "
                + field.text()
                + ". Run the stage with --stage and --rebuild.",
            field.span());
      }
      boolean dated = !stage.loading().bounds().isOpen() || !stage.loading().lookback().isZero();
      String type =
          mark == null || mark.type() == null
              ? dated && stage.field(field.text()).isEmpty() ? Timeline.TYPE : null
              : mark.type();
      Cursor cursor =
          Cursor.of(Feeds.comparable(table, stage), field, stage, type, shelf.reader()::answer);
      if (dated && !cursor.value().type().equals(Timeline.TYPE)) {
        throw Failure.contract(
            "lookback, from_date and to_date need a watermark_field that is a date or a time.",
            field.span());
      }
      return mark == null
          ? new Watermark(table, cursor, stage, Map.of(), Optional.empty())
          : new Watermark(
              table,
              cursor,
              stage,
              mark.settled(),
              shelf.seenRows(Ledger.of(requireNonNull(stage.target())), field.span()));
    }

    /** Where rows come a second time, a key absorbs them, but an append would hold them twice. */
    private List<Diagnostic> repeats(Supply all, Supply read) {
      if (arrivals == null || requireNonNull(stage.target()).isKeyed()) {
        return List.of();
      }
      Span span = read.source().span();
      arrivals
          .rebuilt(read.files())
          .ifPresent(
              place -> {
                throw Failure.data(
                    "%s was made anew since the stage %s read it, so an append would repeat its rows. Run the stage with --rebuild."
                        .formatted(place.getFileName(), stage.name()),
                    span);
              });
      arrivals.requireOnlyAdded(
          all.files(), all.edited().stream().flatMap(part -> part.files().stream()).toList(), span);
      return read.files().stream()
          .filter(file -> arrivals.wasLoaded(file) && arrivals.isNew(file))
          .limit(1)
          .map(
              file ->
                  Diagnostic.warning(
                      file.path().getFileName()
                          + " has changed since it was loaded, so all its rows are appended again. A watermark_field would choose the new ones.",
                      span))
          .toList();
    }
  }
}
