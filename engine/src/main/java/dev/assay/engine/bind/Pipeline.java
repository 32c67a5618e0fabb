package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Link;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Blend;
import dev.assay.engine.stored.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Binds the stages of a plan to their files. A stage can be bound to what earlier ones would write,
 * so that a preview or a dry run needs no earlier run.
 */
public final class Pipeline {
  private final Plan plan;
  private final Reader reader;
  private final Dialect dialect;
  private final Stamp stamp;
  private final Map<Span, Diagnostic> failed;
  private final Predicate<Stage> foreseen;
  private final Map<String, Flow> flows = new LinkedHashMap<>();
  private final Set<String> begun = new HashSet<>();

  /**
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
      Map<Span, Diagnostic> failed) {
    this.plan = plan;
    this.reader = reader;
    this.dialect = dialect;
    this.stamp = stamp;
    this.foreseen = foreseen;
    this.failed = failed;
  }

  /**
   * The stage's flow; empty where it has no files and says to skip then.
   *
   * @throws Failure where its source or a link cannot be read
   */
  public Optional<Flow> flow(Stage stage) {
    Source source = stage.source();
    if (flows.containsKey(stage.name())) {
      return Optional.ofNullable(flows.get(stage.name()));
    }
    if (source == null || !begun.add(stage.name())) {
      throw Failure.contract(
          "The stage " + stage.name() + " has no source that can be read.", stage.span());
    }
    try {
      List<Space.Read> reads = new ArrayList<>();
      Optional<Table> input = input(source, stage, reads);
      if (input.isEmpty() && stage.policy().skipEmpty()) {
        return Optional.empty();
      }
      Map<String, Table> links = new LinkedHashMap<>();
      stage.links().forEach(link -> links.put(link.name(), link(link, stage)));
      Frame frame =
          new Frame(
              input.orElseThrow(() -> noMatch(source)),
              new Expressions(dialect, stage.dataset(), links, stamp.now()),
              links);
      Flow flow = new StageBinder(stage, frame, failed).bind(List.copyOf(reads), stamp);
      flows.put(stage.name(), flow);
      return Optional.of(flow);
    } finally {
      begun.remove(stage.name());
    }
  }

  /** Every flow bound so far, earlier stages first. */
  public List<Flow> flows() {
    return List.copyOf(flows.values());
  }

  /** What Assay has stored at a place, if anything. */
  public Optional<Table> stored(Place place, Span blame) {
    Source source = place.source(blame);
    List<SourceFile> files = place.files(blame);
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(table(whole(reader.read(source, files), "The target"), source, false));
  }

  /** The target's rows after this flow's commit. */
  public Blend blend(Flow flow, Target target, boolean replace) {
    boolean keeps = !replace && target.strategy() != Target.Strategy.OVERWRITE;
    Optional<Table> old =
        keeps || flow.output().columns().isEmpty()
            ? stored(new Place(target.path()), target.span())
            : Optional.empty();
    return Blend.of(
        flow, target, old.map(table -> keeps ? table : table.only(Rows.none(table.space()))));
  }

  private Optional<Table> input(Source source, Stage stage, List<Space.Read> reads) {
    Optional<Diagnostic> problem = Intake.problem(source);
    if (problem.isPresent()) {
      throw new Failure(Failure.Kind.CONTRACT, problem.get());
    }
    List<Table> parts = new ArrayList<>();
    List<SourceFile> files = new ArrayList<>(SourceFiles.list(source));
    List<Stage> writers =
        plan.writersOf(source).stream()
            .filter(writer -> !writer.name().equals(stage.name()))
            .toList();
    for (Stage writer : writers) {
      Target target = requireNonNull(writer.target());
      Optional<Flow> flow = foreseen.test(writer) ? flow(writer) : Optional.empty();
      if (flow.isPresent()) {
        files.removeIf(file -> new Place(target.path()).owns(file.path()));
        parts.add(asRead(blend(flow.get(), target, false).all(), target));
      }
    }
    if (!files.isEmpty()) {
      Space.Read read = reader.read(source, files);
      reads.add(read);
      // A CSV file cannot say which of its columns are masked, but the stage that wrote it can.
      Table table = table(read, source, true);
      parts.addFirst(
          table.map(
              slot ->
                  writers.stream().anyMatch(writer -> masksInCsv(writer, slot))
                      ? slot.maskedAs(slot.term())
                      : slot));
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(Stack.of(parts, source.span()));
  }

  private static boolean masksInCsv(Stage writer, Slot slot) {
    return Target.isCsv(requireNonNull(writer.target()).path())
        && writer.field(slot.name()).map(Field::mask).isPresent();
  }

  /** Rows that are yet to be written, as a reader would find them. */
  private static Table asRead(Table written, Target target) {
    List<Slot> columns =
        written.columns().stream()
            .map(slot -> Slot.read(slot.name(), slot.term(), slot.masked()))
            .toList();
    return new Table(written.rows(), columns, Term.text(target.path().toString()));
  }

  private Table table(Space.Read read, Source source, boolean respell) {
    Batch batch = read.batch();
    Set<String> masked = reader.maskedColumns(read);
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
        batch.files().stream().map(path -> Sql.text(path.toString())).collect(joining(", "));
    Term file =
        batch.files().size() == 1
            ? Term.of(Sql.TEXT, paths)
            : Term.of(Sql.TEXT, "[" + paths + "][" + number + " + 1]", number);
    return new Table(Rows.all(read), List.copyOf(columns), file);
  }

  private Table link(Link link, Stage stage) {
    List<Space.Read> reads = new ArrayList<>();
    Table table = input(link.source(), stage, reads).orElseThrow(() -> noMatch(link.source()));
    reads.forEach(read -> whole(read, "The link " + link.name()));
    // Its columns are not the source's, even where they have the same names.
    table =
        table.map(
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

  /** Only a stage's own source has a place for its malformed records. */
  private static Space.Read whole(Space.Read read, String what) {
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

  public static Diagnostic skipped(Stage stage) {
    return Diagnostic.warning(
        "No file matches, so the stage " + stage.name() + " is skipped.",
        requireNonNull(stage.source()).span());
  }

  public static Failure noMatch(Source source) {
    return Failure.resource(
        "No file matches \"%s\" in %s.".formatted(source.path(), source.folder()), source.span());
  }
}
