package dev.assay.engine.language;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.LogPlace;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.plan.Target;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one stage, after its overrides. */
record StageReader(
    String name, Span span, Settings settings, Context context, Additions additions) {
  /** What a node of a pipeline file has that no key of a contract says. */
  record Additions(
      @Nullable NodeOptions node,
      List<Rule> rules,
      List<DatasetRule> datasetRules,
      List<Lineage.Mark> lineage) {
    static final Additions NONE = new Additions(null, List.of(), List.of(), List.of());
  }

  StageReader in(Context other) {
    return new StageReader(name, span, settings, other, additions);
  }

  /** {@code source} and {@code target} replace the contract's, unless they are null. */
  Stage read(@Nullable String source, @Nullable Path target) {
    ModelReader model = new ModelReader(settings, context);
    List<Step> steps = StepReader.steps(settings, context);
    Target written =
        context
            .attempt(() -> TargetReader.target(settings, target, context))
            .flatMap(Function.identity())
            .orElse(null);
    Source files =
        context
            .attempt(() -> source(source, expected(model.fields(), steps)))
            .flatMap(Function.identity())
            .orElse(null);
    // What the strategy fills does not exist before it, and is typed and checked there.
    Predicate<String> created = column -> written != null && written.creates(column);
    Predicate<Field> lateField = field -> created.test(field.name());
    Predicate<Rule> lateRule = rule -> RuleReader.namesIn(rule).anyMatch(created);
    RuleReader reader = new RuleReader(settings, context);
    List<Rule> rules = reader.rowRules(model.rules(), additions.rules, written);
    return new Stage(
        name,
        span,
        settings.optional("dataset"),
        files,
        context.attempt(() -> LoadingReader.loading(settings, files, context)).orElse(Loading.FULL),
        SourceReader.links(settings, context),
        model.fields().stream().filter(lateField.negate()).toList(),
        steps,
        rules.stream().filter(lateRule.negate()).toList(),
        reader.datasetRules(additions.datasetRules),
        PolicyReader.policy(settings),
        LineageReader.lineage(settings, context).and(additions.lineage),
        written == null
            ? null
            : written.creating(
                model.fields().stream().filter(lateField).toList(),
                rules.stream().filter(lateRule).toList()),
        log(),
        NotificationReader.notifications(settings, context),
        settings,
        additions.node);
  }

  private LogPlace log() {
    Settings metadata = settings.block("metadata");
    Path usual = context.folder().resolve(Grammar.USUAL_LOG);
    Path file =
        metadata
            .scalar("run_log_database")
            .flatMap(named -> context.attempt(() -> context.path(named)))
            .orElse(usual);
    return new LogPlace(file, metadata.text("run_log_table"), metadata.spanOf("run_log_database"));
  }

  private Optional<Source> source(@Nullable String chosen, List<String> expected) {
    Settings written = settings.block("source");
    if (chosen != null) {
      // Files in place of a database have none of its keys.
      Settings files =
          DatabaseReader.describes(written)
              ? new Settings(Mapping.empty(written.span()), written.block())
              : written;
      return Optional.of(SourceReader.chosen(files, chosen, expected, context));
    }
    if (additions.node != null && !settings.has("source")) {
      // The node's own message says why.
      return Optional.empty();
    }
    if (DatabaseReader.describes(written)) {
      return Optional.of(DatabaseReader.source(settings, expected, context));
    }
    if (written.has("filter")) {
      throw Failure.contract(
          "Files are filtered by a step, as in transformations: [{filter: amount > 0}].",
          written.spanOf("filter"));
    }
    if (!written.has("path")) {
      written.requireValid("source");
      throw Failure.contract(
          "Name the data to read, as in source: {path: customers.csv}.",
          settings.has("source") ? written.span() : span);
    }
    return Optional.of(SourceReader.source(written, expected, context));
  }

  /** The names that the contract expects in the source's header. */
  private static List<String> expected(List<Field> fields, List<Step> steps) {
    return Stream.concat(
            fields.stream().map(Field::name),
            steps.stream().flatMap(step -> step.renames().keySet().stream().sorted()))
        .distinct()
        .toList();
  }
}
