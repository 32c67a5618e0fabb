package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Load;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.increment.Arrivals;
import dev.assay.engine.increment.Watermark;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.ledger.State;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Blend;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.stored.Quarantine.Ending;
import dev.assay.engine.stored.Recheck;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import dev.assay.engine.write.DeltaWriter;
import dev.assay.engine.write.Parts;
import dev.assay.engine.write.PlaceWriter;
import dev.assay.engine.write.TableWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores what one stage did: target, quarantine, malformed records, state and log entry, together
 * or not at all.
 */
record Commit(
    Load load,
    Pipeline pipeline,
    Evaluator evaluator,
    Witness witness,
    Stamp stamp,
    Transaction transaction) {

  /**
   * Past a failed gate, the target and what it has loaded stay as they are. Gives a warning, if
   * any.
   */
  Optional<Diagnostic> store(Outcome outcome, Supplier<Entry> entry) {
    if (!outcome.counts().addUp()) {
      throw Failure.resource(
          "The rows do not add up, so nothing was written. " + outcome.counts(), target().span());
    }
    boolean passes = outcome.gates().isEmpty();
    State before = transaction.before();
    Transaction.Result result =
        new Transaction.Result(
            List.of(), before.progress(), before.columns(), before.masked(), false, false);
    // The target goes first, so that it is hashed while the others are written.
    DeltaWriter table =
        passes && target().delta()
            ? new DeltaWriter(
                target(), load.mode().replaces(target()), transaction, evaluator.session())
            : null;
    Optional<List<Slot>> columns = passes ? Optional.of(good(table)) : Optional.empty();
    quarantine(outcome.flow(), passes);
    malformed(outcome.flow());
    if (columns.isPresent()) {
      boolean replaces = load.mode().replaces(target());
      result =
          new Transaction.Result(
              List.of(),
              progress(outcome.flow()),
              columns.get().stream()
                  .map(slot -> new Column(slot.name(), slot.term().type()))
                  .toList(),
              columns.get().stream().filter(Slot::masked).map(Slot::name).toList(),
              replaces,
              load.mode().kind() == Mode.Kind.REBUILD || !load.mode().window().isOpen());
    }
    commit(
        result,
        entry,
        passes && (load.mode().equals(Mode.NEXT) || load.mode().equals(Mode.RESUME)));
    return table == null ? Optional.empty() : table.checkpoint();
  }

  /** Notes the new stamps of files whose content is the same, which spares hashing them again. */
  void refresh(Supplier<Entry> entry) {
    State before = transaction.before();
    Progress known = load.portion().before();
    Progress progress =
        known.hasLoaded()
            ? new Arrivals(ledger(), known, witness::hash).after(load.portion().listed())
            : known;
    if (!progress.equals(known)) {
      commit(
          new Transaction.Result(
              List.of(), progress, before.columns(), before.masked(), false, false),
          entry,
          false);
    }
  }

  private void commit(Transaction.Result result, Supplier<Entry> entry, boolean resumable) {
    List<Entry.Hashed> inputs =
        witness.inputs().stream()
            .map(
                file ->
                    new Entry.Hashed(ledger().nameOf(file.path()), file.size(), witness.hash(file)))
            .toList();
    Entry run = entry.get();
    if (resumable) {
      transaction.markUnfinished(run.contract());
    }
    transaction.commit(
        run,
        result.from(inputs),
        new RunLog(load.stage().log()).slotFor(run),
        () -> {
          witness.requireUnchanged();
          Witness.requireSameParts(requireNonNull(load.stage().source()), load.portion().listed());
        });
  }

  private List<Slot> good(@Nullable DeltaWriter table) {
    Blend blend = pipeline.blend(load);
    requireGuards(load, pipeline, blend, evaluator);
    if (load.mode().replaces(target())) {
      transaction.forgetTarget();
    }
    PlaceWriter writer =
        writer(target().path(), blend, table == null ? new Parts.Plain(transaction) : table);
    writer.write(table == null ? target().partitionBy() : table.partitionBy(), target().isKeyed());
    if (table != null && !writer.columns().isEmpty()) {
      table.finish(writer.columns(), blend.old());
    }
    return writer.columns();
  }

  static void requireGuards(Load load, Pipeline pipeline, Blend blend, Evaluator evaluator) {
    for (Guard guard : pipeline.guards(load, blend)) {
      Tally.offence(guard, load.flow().orElseThrow(), evaluator)
          .ifPresent(
              offence -> {
                throw new Failure(Failure.Kind.DATA, offence);
              });
    }
  }

  private void quarantine(Flow flow, boolean passes) {
    Recheck recheck = load.recheck();
    if (recheck != null && !passes) {
      // Its rows are in the quarantine already.
      return;
    }
    Ending ending =
        recheck != null
            ? new Ending.Rechecked(recheck)
            : passes && load.mode().replaces(target()) ? new Ending.All() : new Ending.ReadAgain();
    Predicate<Rows> hasRows = rows -> evaluator.count(rows) > 0;
    List<Split> splits =
        flow.splits().stream()
            .filter(split -> hasRows.test(split.quarantined().rows()))
            .map(split -> split.withFailedRules(hasRows))
            .toList();
    Quarantine.blend(flow, target(), splits, stored(target().quarantine()), ending, !passes)
        .ifPresent(blend -> writer(target().quarantine(), blend).write(List.of(), false));
  }

  private void malformed(Flow flow) {
    List<Batch> batches =
        flow.reads().stream()
            .map(Space.Read::batch)
            .filter(batch -> batch.malformed() > 0)
            .toList();
    if (batches.isEmpty()) {
      return;
    }
    // A record that cannot be taken apart cannot be masked either.
    UnaryOperator<Table> hidden =
        table ->
            table.map(
                slot ->
                    flow.stage().masks() && !List.of("file", "line", "reason").contains(slot.name())
                        ? slot.holding(Term.nothing(Sql.TEXT))
                        : slot);
    String sql =
        batches.stream()
            .map(
                batch ->
                    "SELECT NULL::BIGINT, file::VARCHAR, line::BIGINT, text::VARCHAR, reason::VARCHAR FROM ("
                        + batch.malformedSelect()
                        + ")")
            .collect(joining(" UNION ALL "));
    Space space =
        Space.Made.of(
            new Query(sql, List.of(), target().span()),
            List.of(Sql.BIGINT, Sql.TEXT, Sql.BIGINT, Sql.TEXT, Sql.TEXT),
            flow.source().space());
    Iterator<Term> terms = space.terms().listIterator(1);
    Table records =
        new Table(
            Rows.all(space),
            Stream.of("file", "line", target().rejects().column(), "reason")
                .map(name -> Slot.read(name, terms.next(), false))
                .toList(),
            Term.nothing(Sql.TEXT));
    if (evaluator.count(records.rows()) != batches.stream().mapToLong(Batch::malformed).sum()) {
      throw Failure.resource(
          "The malformed records do not add up, so nothing was written.", target().span());
    }
    Function<Table, Blend.Edit> edit =
        old ->
            new Blend.Edit(
                hidden.apply(old), flow.stage().masks() ? old.rows() : Rows.none(old.space()));
    writer(
            target().malformed(),
            new Blend(
                stored(target().malformed()),
                edit,
                hidden.apply(records),
                List.of(),
                List.of(),
                target().span()))
        .write(List.of(), false);
  }

  /**
   * A full load is noted too, so that the stage can turn incremental without loading its files
   * again.
   */
  private Progress progress(Flow flow) {
    Loading loading = load.stage().loading();
    Progress before =
        load.mode().replaces(target()) ? Progress.NONE : transaction.before().progress();
    if (!loading.incremental() && !(loading.bounds().isOpen() && load.mode().window().isOpen())) {
      return before;
    }
    Progress after = new Arrivals(ledger(), before, witness::hash).after(load.portion().listed());
    Watermark watermark = load.portion().watermark();
    if (watermark == null) {
      return after;
    }
    Progress.Mark mark = watermark.after(flow, evaluator::answer);
    Path staged = transaction.scratchFor(ledger().seenRows());
    TableWriter.write(evaluator, watermark.seenAfter(mark), staged, false, target().span());
    transaction.put(staged, ledger().seenRows(), List.of());
    return after.with(mark);
  }

  private PlaceWriter writer(Path place, Blend blend) {
    return writer(place, blend, new Parts.Plain(transaction));
  }

  private PlaceWriter writer(Path place, Blend blend, Parts parts) {
    return new PlaceWriter(
        evaluator, pipeline.shelf(), transaction, stamp, parts, Place.of(target(), place), blend);
  }

  private Optional<Table> stored(Path place) {
    return pipeline.shelf().stored(Place.of(target(), place), target().span());
  }

  private Target target() {
    return requireNonNull(load.stage().target());
  }

  private Ledger ledger() {
    return Ledger.of(target());
  }
}
