package dev.assay.engine.language;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.LogPlace;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rules.DatasetRules;
import dev.assay.engine.rules.FieldRules;
import dev.assay.engine.rules.RowRules;
import dev.assay.engine.rules.ServiceLevels;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one stage, after its overrides. */
record StageReader(
    String name,
    Span span,
    Settings settings,
    Context context,
    String fileName,
    Additions additions) {
  /** What a node of a pipeline file has that no key of a contract says. */
  record Additions(
      @Nullable NodeOptions node,
      List<Rule> rules,
      List<DatasetRule> datasetRules,
      List<Lineage.Mark> lineage) {}

  StageReader(String name, Span span, Settings settings, Context context, String fileName) {
    this(
        name,
        span,
        settings,
        context,
        fileName,
        new Additions(null, List.of(), List.of(), List.of()));
  }

  StageReader in(Context other) {
    return new StageReader(name, span, settings, other, fileName, additions);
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
    Map<Boolean, List<Field>> fields =
        model.fields().stream()
            .collect(Collectors.partitioningBy(field -> created.test(field.name())));
    Map<Boolean, List<Rule>> rules =
        rules(model, written).stream()
            .collect(Collectors.partitioningBy(rule -> namesIn(rule).anyMatch(created)));
    return new Stage(
        name,
        span,
        settings.optional("dataset"),
        files,
        context.attempt(() -> LoadingReader.loading(settings, files, context)).orElse(Loading.FULL),
        SourceReader.links(settings, context),
        requireNonNull(fields.get(false)),
        steps,
        requireNonNull(rules.get(false)),
        datasetRules(),
        PolicyReader.policy(settings),
        LineageReader.lineage(settings, fileName).and(additions.lineage),
        written == null
            ? null
            : written.creating(
                requireNonNull(fields.get(true)),
                requireNonNull(rules.get(true)).stream()
                    .filter(rule -> rule.label().stops())
                    .toList()),
        log(),
        NotificationReader.notifications(settings, context),
        settings,
        additions.node);
  }

  /** The words of a rule's SQL, outside its texts. */
  private static Stream<String> namesIn(Rule rule) {
    return rule.field() != null
        ? Stream.of(rule.field())
        : Pattern.compile("\\W+").splitAsStream(sqlOf(rule).replaceAll("'[^']*'", " "));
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

  private List<Rule> rules(ModelReader model, @Nullable Target target) {
    List<Rule> written = new ArrayList<>(model.rules());
    settings
        .block("quality")
        .blocks("row_rules")
        .forEach(rule -> written.addAll(RowRules.LIST.read(rule, context.problems())));
    written.addAll(additions.rules);
    Map<String, Rule> rules = new LinkedHashMap<>();
    for (Rule rule : written) {
      Rule first = rules.putIfAbsent(rule.label().name(), rule);
      // A written rule may spell out, under the same name, what a field implies.
      if (first != null
          && first.field() != null
          && rule.field() == null
          && sqlOf(first).equals(sqlOf(rule))) {
        rules.put(rule.label().name(), rule);
      } else if (first != null) {
        twice(rule.label(), first.label());
      }
    }
    if (target != null && target.isKeyed()) {
      for (Scalar column :
          Stream.concat(target.key().stream(), Stream.ofNullable(target.order())).toList()) {
        Rule present = FieldRules.required(column, column.span());
        if (rules.values().stream()
            .noneMatch(
                rule ->
                    rule.label().stops()
                        && !rule.allowNull()
                        && sqlOf(rule).equalsIgnoreCase(sqlOf(present)))) {
          rules.put("\0" + column.text(), present);
        }
      }
    }
    return List.copyOf(rules.values());
  }

  private List<DatasetRule> datasetRules() {
    List<DatasetRule> rules = new ArrayList<>();
    settings
        .block("quality")
        .blocks("dataset_rules")
        .forEach(rule -> rules.addAll(DatasetRules.LIST.read(rule, context.problems())));
    rules.addAll(ServiceLevels.of(settings.block("service_levels")));
    rules.addAll(additions.datasetRules);
    Map<String, Label> names = new HashMap<>();
    for (DatasetRule rule : rules) {
      Label first = names.putIfAbsent(rule.label().name(), rule.label());
      if (first != null) {
        twice(rule.label(), first);
      }
    }
    return List.copyOf(rules);
  }

  private void twice(Label second, Label first) {
    context
        .problems()
        .accept(
            Diagnostic.error(
                "Two rules are called \"%s\": this one and the one on line %d. Give one another name."
                    .formatted(second.name(), first.span().line()),
                second.span()));
  }

  private static String sqlOf(Rule rule) {
    return rule.sql() == null ? "" : rule.sql().text().replace("\"", "");
  }
}
