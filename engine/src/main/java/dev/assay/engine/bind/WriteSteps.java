package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.Capture;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Versioning;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.steps.Deduplicate;
import dev.assay.engine.stored.Strategy;
import dev.assay.engine.stored.Timeline;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a target's strategy asks of the good rows. */
final class WriteSteps {
  private final Stage stage;
  private final Target target;
  private final Frame frame;

  private WriteSteps(Stage stage, Target target, Frame frame) {
    this.stage = stage;
    this.target = target;
    this.frame = frame;
  }

  /** Binds the last stops of a stage that has a target. */
  static void bind(Stage stage, Target target, Frame frame) {
    WriteSteps steps = new WriteSteps(stage, target, frame);
    target.partitionBy().stream()
        .filter(
            column ->
                !column.text().equalsIgnoreCase(Target.INGESTION_DATE)
                    && !stage.lineage().covers(column.text())
                    && !target.creates(column.text()))
        .forEach(frame::column);
    if (target.isKeyed()) {
      steps.keyed();
    }
  }

  private void keyed() {
    List<Slot> key = frame.columns(target.key());
    if (isBlurred(key)) {
      throw Failure.contract(
          "A merge key can be masked with hash only: any other mask would make keys alike.",
          target.key().getFirst().span());
    }
    Versioning versioning = target.versioning();
    Capture capture = target.capture();
    if (versioning != null && isBlurred(frame.columns(versioning.tracked()))) {
      throw Failure.contract(
          "A tracked column can be masked with hash only: any other mask would hide its changes.",
          versioning.tracked().getFirst().span());
    }
    Optional.ofNullable(capture).map(Capture::operation).ifPresent(this::plain);
    Optional<Slot> time =
        Optional.ofNullable(target.order())
            .map(this::plain)
            .or(
                () ->
                    Optional.ofNullable(versioning)
                        .flatMap(how -> frame.table().find(how.fromColumn())));
    time.ifPresent(slot -> requireReadable(slot, versioning != null));
    if (capture != null || target.lastKeyWins()) {
      Span span =
          capture == null
              ? stage.settings().block("materialization").spanOf("merge_dedup_guard")
              : stage.settings().spanOf("source");
      List<Slot> sort =
          time
              .map(slot -> Slot.derived(slot.name(), Strategy.rank(slot.term()), List.of()))
              .stream()
              .toList();
      frame.stop(
          Stop.Kind.STEP,
          capture == null ? "merge_dedup_guard" : "Latest change",
          span,
          () -> Deduplicate.keepOne(frame, key, sort, true));
    } else if (time.isEmpty() && !isUnique(key)) {
      String message =
          "The key \"%s\" comes more than once, so a merge cannot choose. Deduplicate, or set merge_dedup_guard: true.";
      frame.guard(
          Guard.uniqueKey(frame.table().rows(), key, message, target.key().getFirst().span()));
    }
  }

  /** Whether a mask would make different values alike. */
  private static boolean isBlurred(List<Slot> columns) {
    return columns.stream()
        .map(Slot::mask)
        .anyMatch(mask -> mask != null && mask.kind() != Mask.Kind.HASH);
  }

  private Slot plain(Scalar name) {
    Slot slot = frame.column(name);
    if (slot.mask() != null) {
      throw Failure.contract(
          "The strategy reads " + name.text() + " in the target, so it cannot be masked.",
          name.span());
    }
    return slot;
  }

  /** A change that cannot be placed in time is quarantined. */
  private void requireReadable(Slot time, boolean asMoment) {
    Term value = asMoment ? Timeline.moment(time.term()) : Strategy.rank(time.term());
    Conversion.unreadable(time.term(), value)
        .ifPresent(
            text ->
                frame.stop(
                    Stop.Kind.RULES,
                    "Change times",
                    target.span(),
                    () -> {
                      frame.expectType(time, Timeline.READING, text);
                      frame.split();
                    }));
  }

  /** Whether a deduplicate has seen to it already, which spares a pass over the keys. */
  private boolean isUnique(List<Slot> key) {
    List<Term> terms = key.stream().map(Slot::term).toList();
    return frame.stops().stream()
        .flatMap(stop -> stop.movements().stream())
        .anyMatch(
            movement ->
                movement.effect() == Movement.Effect.DEDUPLICATED
                    && terms.containsAll(movement.key()));
  }

  /**
   * A rule on the strategy's columns that stops nothing, as a measure: how many of the rows to be
   * written fail it.
   */
  static Measure count(Rule rule, Target target, Table batch, Expressions expressions) {
    Bounds none = Bounds.NONE.and("<=", Optional.of(BigDecimal.ZERO));
    return new Measure(
        new DatasetRule(rule.label(), DatasetRule.Subject.GOOD_ROWS, rule.sql(), none),
        Query.over(
            failing(rule, target, batch, expressions),
            List.of(),
            "SELECT count(*)::VARCHAR FROM r",
            rule.label().span()),
        List.of(),
        true);
  }

  private static Rows failing(Rule rule, Target target, Table batch, Expressions expressions) {
    Table declared =
        batch.map(
            slot ->
                target.createdFields().stream()
                    .filter(field -> slot.isCalled(field.name()))
                    .findFirst()
                    .map(slot::declaredAs)
                    .orElse(slot));
    return batch.rows().and(Judge.check(rule, declared, expressions).failures());
  }

  /** Guards over the rows that a strategy is about to add. */
  static List<Guard> guards(Load load, Table batch, Expressions expressions) {
    Target target = requireNonNull(load.stage().target());
    List<Guard> guards = new ArrayList<>();
    if (batch.columns().isEmpty()) {
      return guards;
    }
    // A version or a deletion mark is no row of the source, and so cannot be quarantined.
    for (Rule rule : target.createdRules()) {
      if (rule.label().stops()) {
        guards.add(
            Guard.noneOf(
                failing(rule, target, batch, expressions),
                "The rule "
                    + rule.label().name()
                    + " fails on a row that the strategy would write.",
                rule.label().span()));
      }
    }
    Window window = load.mode().window();
    Scalar day = target.dateColumn();
    if (day != null && !window.isOpen() && !load.stage().loading().incremental()) {
      guards.add(
          Guard.noneOf(
              batch
                  .rows()
                  .minus(Timeline.within(batch, batch.column(day).term(), window, day.span())),
              "A step moves rows out of the days that are replaced, where they would be stored twice.",
              day.span()));
    }
    return guards;
  }
}
