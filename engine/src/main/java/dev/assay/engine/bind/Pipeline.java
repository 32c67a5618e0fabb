package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.increment.Portion;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.plan.Link;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.stored.Blend;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Recheck;
import dev.assay.engine.stored.Strategy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Binds the stages of a plan to their files. A stage can be bound to what earlier ones would write,
 * so that a preview or a dry run needs no earlier run.
 */
public final class Pipeline {
  private record Binding(String stage, Mode mode) {}

  private final Plan plan;
  private final Shelf shelf;
  private final Dialect dialect;
  private final Stamp stamp;
  private final Map<Span, Diagnostic> failed;
  private final Predicate<Stage> foreseen;
  private final Function<Stage, Mode> modes;
  private final Map<Binding, Load> loads = new LinkedHashMap<>();
  private final Set<String> begun = new HashSet<>();

  /**
   * Prepares to bind.
   *
   * @param foreseen the stages whose next commit is taken as done
   * @param failed steps and rules to leave out because they did not work on the rows, by their
   *     place
   */
  public Pipeline(
      Plan plan,
      Reader reader,
      Dialect dialect,
      Stamp stamp,
      Predicate<Stage> foreseen,
      Map<Span, Diagnostic> failed,
      Function<Stage, Mode> modes) {
    this.plan = plan;
    this.shelf = new Shelf(reader);
    this.dialect = dialect;
    this.stamp = stamp;
    this.foreseen = foreseen;
    this.failed = failed;
    this.modes = modes;
  }

  /** Binds each stage to its whole source. */
  public Pipeline(
      Plan plan,
      Reader reader,
      Dialect dialect,
      Stamp stamp,
      Predicate<Stage> foreseen,
      Map<Span, Diagnostic> failed) {
    this(plan, reader, dialect, stamp, foreseen, failed, _ -> Mode.WHOLE);
  }

  /**
   * The stage's flow; empty where it has nothing to read, and may do without.
   *
   * @throws Failure where its source or a link cannot be read
   */
  public Optional<Flow> flow(Stage stage) {
    return load(stage).flow();
  }

  public Load load(Stage stage) {
    return load(stage, modes.apply(stage));
  }

  /** Every flow bound so far, earlier stages first. */
  public List<Flow> flows() {
    return loads.values().stream().flatMap(load -> load.flow().stream()).toList();
  }

  public Shelf shelf() {
    return shelf;
  }

  /** The target's rows after this load's commit. It must have a flow and a target. */
  public Blend blend(Load load) {
    Flow flow = load.flow().orElseThrow();
    Target target = requireNonNull(load.stage().target());
    boolean keeps = !load.mode().replaces(target);
    Optional<Table> old =
        keeps || flow.output().columns().isEmpty()
            ? shelf.stored(Place.of(target), target.span())
            : Optional.empty();
    if (!keeps && old.isPresent()) {
      // Rows without a header still empty the target, which keeps its columns.
      return Blend.appending(
          Optional.empty(), old.get().only(Rows.none(old.get().space())), target.span());
    }
    Blend blend = Strategy.blend(flow, target, old, load.mode().window(), stamp.time());
    Optional.ofNullable(load.stage().node())
        .map(NodeOptions::fixedColumns)
        .ifPresent(key -> NodeGates.requireSameColumns(blend, load.stage().lineage(), key));
    return flow.stage()
        .replaceWhere()
        .map(
            condition ->
                new Replacement(condition, expressions(load.stage(), flow.links())).of(blend))
        .orElse(blend);
  }

  private Expressions expressions(Stage stage, Map<String, Table> links) {
    return new Expressions(dialect, stage.dataset(), links, stamp.now());
  }

  /** What must hold for a load's blend to be stored. */
  public List<Guard> guards(Load load, Blend blend) {
    List<Guard> guards = new ArrayList<>(blend.guards());
    Flow flow = load.flow().orElseThrow();
    Optional.ofNullable(load.recheck()).ifPresent(recheck -> guards.addAll(recheck.guards(flow)));
    guards.addAll(WriteSteps.guards(load, blend.batch(), expressions(load.stage(), flow.links())));
    return guards;
  }

  private Load load(Stage stage, Mode asked) {
    // Only an incremental stage reads less than all, and one flow for both halves a preview's work.
    Mode mode =
        (asked.equals(Mode.WHOLE) && !stage.loading().incremental() ? Mode.NEXT : asked).in(stage);
    Binding binding = new Binding(stage.name(), mode);
    Load known = loads.get(binding);
    if (known != null) {
      return known;
    }
    Source source = stage.source();
    if (source == null || !begun.add(stage.name())) {
      // A missing source or a cycle is among the plan's errors, so this tells the user nothing new.
      throw Failure.contract(
          plan.diagnostics().stream()
              .filter(Diagnostic::isError)
              .findFirst()
              .orElse(
                  Diagnostic.error(
                      "The stage " + stage.name() + " has no source that can be read.",
                      stage.span())));
    }
    try {
      Load load = withCounts(mode.rechecks() ? recheck(stage, mode) : read(stage, mode, source));
      loads.put(binding, load);
      return load;
    } finally {
      begun.remove(stage.name());
    }
  }

  /** Adds the warnings about a strategy's columns, which exist only in the blend. */
  private Load withCounts(Load load) {
    Target target = load.stage().target();
    Flow flow = load.flow().orElse(null);
    if (target == null
        || flow == null
        || !flow.isComplete()
        || !flow.failures().isEmpty()
        || flow.output().columns().isEmpty()) {
      return load;
    }
    Expressions expressions = expressions(load.stage(), flow.links());
    try {
      List<Measure> counts =
          target.createdRules().stream()
              .filter(rule -> !rule.label().stops())
              .map(rule -> WriteSteps.count(rule, target, blend(load).batch(), expressions))
              .toList();
      return load.with(flow.and(counts, List.of()));
    } catch (Failure failure) {
      return load.with(flow.and(List.of(), List.of(failure)));
    }
  }

  private Load read(Stage stage, Mode mode, Source source) {
    Choice choice = Choice.of(stage, mode, supply(source, stage), shelf, stamp);
    return new Load(
        stage,
        mode,
        choice.rows().map(rows -> bind(stage, rows, choice.reads(), choice.unreadable())),
        choice.portion(),
        null);
  }

  private Load recheck(Stage stage, Mode mode) {
    Optional<Recheck> recheck =
        Optional.ofNullable(stage.target())
            .flatMap(target -> shelf.stored(Place.of(target, target.quarantine()), target.span()))
            .map(stored -> Recheck.of(stage, stored, mode.kind() == Mode.Kind.RECHECK_POST));
    Optional<Flow> flow =
        recheck
            .filter(found -> hasRows(found.rows().rows(), stage))
            .map(
                found ->
                    bind(
                        found.stage().replacingNothing(),
                        withoutUnused(found),
                        List.of(),
                        found.unreadable()));
    return new Load(
        stage,
        mode,
        flow,
        new Portion(List.of(), List.of(), Progress.NONE, null, List.of()),
        recheck.orElse(null));
  }

  private boolean hasRows(Rows rows, Stage stage) {
    return !shelf.reader().answer(Query.anyOf(rows, stage.span())).isEmpty();
  }

  /**
   * Entries that had passed the post steps must not bring back the columns that those steps took
   * away.
   */
  private Table withoutUnused(Recheck recheck) {
    Target target = requireNonNull(recheck.stage().target());
    Optional<Table> stored =
        recheck.post() ? shelf.stored(Place.of(target), target.span()) : Optional.empty();
    Table entries = recheck.rows();
    return entries.without(
        slot ->
            slot.field() == null
                && stored.filter(table -> table.find(slot.name()).isEmpty()).isPresent()
                && !hasRows(
                    entries.rows().and(Rows.filled(entries.space(), slot.term(), target.span())),
                    recheck.stage()));
  }

  private Flow bind(
      Stage stage, Table read, List<Space.Read> reads, List<Check.Original> unreadable) {
    Map<String, Table> links = new LinkedHashMap<>();
    Table rows = NodeRows.plain(read, stage);
    stage.links().forEach(link -> links.put(link.name(), NodeRows.plain(link(link, stage), stage)));
    Optional.ofNullable(stage.node())
        .map(NodeOptions::sourceName)
        .ifPresent(name -> links.put(name, rows));
    Frame frame = new Frame(rows, expressions(stage, links), links);
    unreadable.forEach(value -> frame.expectType(value.column(), value.reading(), value.text()));
    ScriptStep scripts = new ScriptStep(shelf.reader(), plan.permits());
    return new StageBinder(stage, frame, failed, scripts, plan.hasErrors() && stage.lacksLinks())
        .bind(List.copyOf(reads), stamp);
  }

  private Supply supply(Source source, Stage stage) {
    Optional<Diagnostic> problem = Intake.problem(source);
    if (problem.isPresent()) {
      throw Failure.contract(problem.get());
    }
    List<Stage> writers =
        plan.writersOf(source).stream()
            .filter(writer -> !writer.name().equals(stage.name()))
            .toList();
    writers.forEach(writer -> Ledger.of(requireNonNull(writer.target())).awaitCommit());
    List<SourceFile> files = new ArrayList<>(SourceFiles.list(source));
    List<Supply.Edited> edited = new ArrayList<>();
    List<Table> coming = new ArrayList<>();
    for (Stage writer : writers.stream().filter(foreseen).toList()) {
      Mode mode = modes.apply(writer);
      Load load = load(writer, mode.equals(Mode.WHOLE) ? Mode.NEXT : mode);
      if (load.flow().isEmpty()) {
        continue;
      }
      if (Plan.flattensAfter(source, writer)) {
        throw Failure.contract(
            ("Only a run can flatten the rows that the stage %s writes. To see them beforehand,"
                    + " set this flatten_nested in that stage too.")
                .formatted(writer.name()),
            source.span());
      }
      Target target = requireNonNull(writer.target());
      Place place = Place.of(target);
      Blend blend = blend(load);
      if (!blend.onlyAdds()) {
        files.removeIf(file -> place.owns(file.path()));
        blend
            .kept()
            .ifPresent(
                kept ->
                    edited.add(
                        new Supply.Edited(
                            place.files(target.span()),
                            (Space.Read) kept.space(),
                            asRead(kept, target, source))));
      }
      coming.add(asRead(blend.batch(), target, source));
    }
    NodeOptions node = source.equals(stage.source()) ? stage.node() : null;
    return new Supply(
        Feeds.whole(source, stamp),
        files,
        edited,
        coming,
        node == null ? List.of() : node.fileColumns());
  }

  /** Rows that are yet to be written, as the source would find them. */
  private static Table asRead(Table written, Target target, Source source) {
    List<Slot> columns =
        written.columns().stream()
            .map(slot -> Slot.read(slot.name(), source.withNulls(slot.term()), slot.masked()))
            .toList();
    return new Table(written.rows(), columns, Term.text(Mirror.nameOf(target.path())));
  }

  private Table link(Link link, Stage stage) {
    Supply supply = supply(link.source(), stage);
    if (supply.isEmpty()) {
      throw noMatch(link.source());
    }
    Supply.Offer offer = supply.offer(shelf, null);
    offer.reads().forEach(read -> Shelf.whole(read, "The link " + link.name()));
    // Its columns are not the source's, even where they have the same names.
    Table table =
        offer
            .rows()
            .map(
                slot ->
                    Slot.read(link.name() + "." + slot.name(), slot.term(), slot.masked())
                        .named(slot.name()));
    SqlText filter = link.filter();
    if (filter != null) {
      Formula condition =
          new Expressions(dialect, link.name(), Map.of(), stamp.now()).condition(filter, table);
      table = table.only(table.rows().and(condition.where(condition.value())));
    }
    return link.columns().isEmpty()
        ? table
        : table.withColumns(link.columns().stream().map(table::column).toList());
  }

  public static Diagnostic skipped(Stage stage) {
    return Diagnostic.warning(
        "No file matches, so the stage " + stage.name() + " is skipped.",
        requireNonNull(stage.source()).span());
  }

  public static Failure noMatch(Source source) {
    return Failure.resource(
        "No %s matches \"%s\" in %s."
            .formatted(
                source.namesDelta() ? "Delta table" : "file",
                source.path(),
                Mirror.nameOf(source.folder())),
        source.span());
  }
}
