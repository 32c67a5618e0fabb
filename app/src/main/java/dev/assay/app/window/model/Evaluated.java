package dev.assay.app.window.model;

import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Lines;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.sql.Column;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import dev.assay.engine.tally.StopResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot whose rows can be looked at.
 *
 * @param rowsShown completed by the grid once it has the rows in view
 */
public record Evaluated(
    Snapshot snapshot, Flow flow, List<Point> points, CompletableFuture<Boolean> rowsShown) {
  static Optional<Evaluated> of(Snapshot snapshot) {
    return Optional.ofNullable(snapshot.flow())
        .map(flow -> new Evaluated(snapshot, flow, Point.of(flow), new CompletableFuture<>()));
  }

  /** The text that its spans lie in. */
  public String text() {
    return snapshot.plan().text();
  }

  /** Only for one that is counted. */
  public Outcome outcome() {
    return snapshot.outcome().orElseThrow();
  }

  public boolean isSample() {
    return snapshot.state() == Snapshot.State.SAMPLE || snapshot.state() == Snapshot.State.OPENED;
  }

  /** The rules that stand at an offset: the innermost, or all of one field's. */
  public List<RuleResult> rulesAt(int offset) {
    String text = text();
    List<RuleResult> around =
        outcome().rules().stream()
            .filter(rule -> covers(text, rule.label().span(), offset))
            .toList();
    int start = around.stream().mapToInt(rule -> rule.label().span().start()).max().orElse(0);
    return around.stream().filter(rule -> rule.label().span().start() == start).toList();
  }

  /** The stage to show for a caret that stands in none of this one's parts, and in another's. */
  Optional<String> otherStageAt(int offset) {
    List<String> owners =
        snapshot.plan().stages().stream()
            .filter(stage -> partsOf(stage).anyMatch(span -> covers(text(), span, offset)))
            .map(Stage::name)
            .toList();
    return owners.contains(flow.stage().name()) ? Optional.empty() : owners.stream().findFirst();
  }

  private static Stream<Span> partsOf(Stage stage) {
    return Stream.of(
            Stream.of(stage.span()).filter(_ -> !stage.name().equals(Stage.DEFAULT)),
            Stream.of(stage.settings().span()).filter(_ -> stage.node() != null),
            stage.rules().stream().map(rule -> rule.label().span()),
            stage.datasetRules().stream().map(rule -> rule.label().span()),
            stage.steps().stream().map(step -> step.span()),
            stage.fields().stream().map(field -> field.span()))
        .flatMap(spans -> spans);
  }

  /** The innermost point that is written at an offset. */
  public Optional<Point> pointAt(int offset) {
    return points.stream()
        .filter(point -> isWritten(point) && covers(text(), point.span(), offset))
        .min(Comparator.comparingInt(point -> point.span().end() - point.span().start()));
  }

  /** A stop's first point. A stop of rules has none when there are no rules. */
  public Optional<Point> pointOf(StopResult result) {
    return points.stream().filter(point -> point.isAt(result.stop())).findFirst();
  }

  /** The types have no place of their own in a contract without a model. */
  public boolean isWritten(Point point) {
    return point.stop().kind() != Stop.Kind.TYPES || !flow.stage().fields().isEmpty();
  }

  /** Every column that the stage has at any point, the typed ones first. */
  public List<Column> columns() {
    Map<String, Column> columns = new LinkedHashMap<>();
    Stream.of(flow.typed(), flow.good(), flow.source())
        .flatMap(table -> table.columns().stream())
        .filter(slot -> !flow.stage().lineage().covers(slot.name()))
        .forEach(
            slot ->
                columns.putIfAbsent(slot.name(), new Column(slot.name(), Listing.typeName(slot))));
    return List.copyOf(columns.values());
  }

  // Whole lines count, so that the caret may stand on the dash, or behind a space just typed.
  private static boolean covers(String text, Span span, int offset) {
    return span.end() > span.start()
        && Lines.start(text, span.start()) <= offset
        && offset <= Lines.end(text, span.end() - 1);
  }

  // Listeners compare the old value with the new, and must not walk two flows to do so.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Evaluated that
        && snapshot.revision() == that.snapshot.revision()
        && snapshot.took().equals(that.snapshot.took());
  }

  @Override
  public int hashCode() {
    return snapshot.took().hashCode();
  }
}
