package dev.assay.engine.plan;

import dev.assay.engine.core.ByName;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.shape.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One read, check and write.
 *
 * @param dataset a second name for {@code source} in SQL
 * @param source null where the contract names none that can be used
 * @param rules those that fields imply, and then the written ones
 * @param settings the stage's whole block, after overrides
 * @param node set where it is a node of a pipeline file
 */
public record Stage(
    String name,
    Span span,
    @Nullable String dataset,
    @Nullable Source source,
    Loading loading,
    List<Link> links,
    List<Field> fields,
    List<Step> steps,
    List<Rule> rules,
    List<DatasetRule> datasetRules,
    Policy policy,
    Lineage lineage,
    @Nullable Target target,
    LogPlace log,
    List<Notification> notifications,
    Settings settings,
    @Nullable NodeOptions node) {

  public static final String DEFAULT = "default";

  public Stage {
    fields = ByName.of(fields, Field::name);
  }

  // Names are unique within a plan, and comparing every part would walk the whole text.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Stage stage && name.equals(stage.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** The same stage with other steps and rules. */
  public Stage doing(
      List<Step> otherSteps, List<Rule> otherRules, List<DatasetRule> otherDatasetRules) {
    return with(source, otherSteps, otherRules, otherDatasetRules, node);
  }

  /** The same stage on another source. */
  public Stage reading(Source other) {
    return with(other, steps, rules, datasetRules, node);
  }

  /** The same stage, adding its rows where it would replace some. */
  public Stage replacingNothing() {
    return with(source, steps, rules, datasetRules, node == null ? null : node.replacingNothing());
  }

  private Stage with(
      @Nullable Source from,
      List<Step> itsSteps,
      List<Rule> itsRules,
      List<DatasetRule> measures,
      @Nullable NodeOptions options) {
    return new Stage(
        name,
        span,
        dataset,
        from,
        loading,
        links,
        fields,
        itsSteps,
        itsRules,
        measures,
        policy,
        lineage,
        target,
        log,
        notifications,
        settings,
        options);
  }

  /** Tells the stored rows that an append takes the place of. */
  public Optional<SqlText> replaceWhere() {
    return Optional.ofNullable(node).map(NodeOptions::replaceWhere);
  }

  public Optional<Field> field(String column) {
    return ByName.of(fields, Field::name).find(column);
  }

  public Optional<Script> script() {
    return steps.stream().flatMap(step -> Stream.ofNullable(step.script())).findFirst();
  }

  /** The same stage, as far as it can be bound without running its script. */
  public Stage withoutScript() {
    return doing(
        steps.stream().map(step -> step.script() == null ? step : step.leftOut()).toList(),
        rules,
        datasetRules);
  }

  public List<Step> steps(Phase phase) {
    return steps.stream().filter(step -> step.phase() == phase).toList();
  }

  /** The source, and those of the links. */
  public List<Source> reads() {
    return Stream.concat(Stream.ofNullable(source), links.stream().map(Link::source)).toList();
  }

  /** Whether a link is written that could not be planned. */
  public boolean lacksLinks() {
    return links.size() < settings.blocks("links").size();
  }

  public boolean writesInto(Source reader) {
    return target != null && target.isReadBy(reader);
  }

  public boolean masks() {
    return fields.stream().anyMatch(field -> field.mask() != null);
  }

  /** What to call the stage in a window: its layer where it has no name of its own. */
  public String title() {
    String layer = name.equals(DEFAULT) ? settings.block("info").optional("target_layer") : null;
    String title = layer == null || layer.isBlank() ? name : layer;
    return title.isEmpty() || node != null
        ? title
        : title.substring(0, 1).toUpperCase(Locale.ROOT) + title.substring(1);
  }
}
