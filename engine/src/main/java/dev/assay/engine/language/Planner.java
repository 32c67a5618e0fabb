package dev.assay.engine.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.trust.Consent;
import dev.assay.engine.trust.Permits;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compiles a contract's text into a plan. It reads no data, and whatever the text, it does not
 * fail.
 */
public final class Planner {
  private static final String ENVIRONMENT = "LAKELOGIC_ENV";
  // Whoever has more has opened something that is no contract.
  private static final int MAX_DIAGNOSTICS = 200;
  static final int MAX_STAGES = 100;

  private final Map<String, String> variables;
  private final Consent consent;

  /** For a command that the user has typed. {@code variables} are the process's environment. */
  public Planner(Map<String, String> variables) {
    this(variables, Consent.GIVEN);
  }

  /** Its plans leave out the connections and scripts that the user has not agreed to. */
  public Planner(Map<String, String> variables, Consent consent) {
    this.variables = variables;
    this.consent = consent;
  }

  /** {@code file} is where the contract lies, or will be saved. */
  public Plan plan(Path file, String text, Selection selection) {
    Path contract = file.toAbsolutePath().normalize();
    Set<Diagnostic> problems = new LinkedHashSet<>();
    List<Stage> stages = List.of();
    List<String> environments = List.of();
    Permits permits = new Permits(consent, variables);
    try {
      if (!(Yaml.parse(text, problems::add) instanceof Mapping root)) {
        throw Failure.contract(
            "A contract is keys with values, such as source: {path: customers.csv}.", Span.NONE);
      }

      String chosen =
          selection.environment() == null ? variables.get(ENVIRONMENT) : selection.environment();
      Context context =
          new Context(
              requireNonNull(contract.getParent()),
              variables,
              chosen == null || chosen.isEmpty() ? null : chosen,
              problems::add,
              permits);
      String fileName = String.valueOf(contract.getFileName());
      List<StageReader> readers =
          Grammar.isPipelineFile(root)
              ? new PipelineReader(root, context, fileName).readers()
              : readers(root, context, fileName);
      environments =
          Stream.concat(
                  Stream.of(new Settings(root, Grammar.STAGE)),
                  readers.stream().map(StageReader::settings))
              .flatMap(block -> block.entries("environments").stream())
              .map(Mapping.Entry::name)
              .distinct()
              .toList();
      checkEnvironment(readers, environments, context, selection);
      stages = stages(readers, selection, context);
      StageOrder.checkTargets(stages, contract, problems::add);
    } catch (Failure failure) {
      problems.add(failure.diagnostic());
    }

    return new Plan(
        contract,
        text,
        stages,
        environments,
        problems.stream()
            .sorted(Comparator.comparingInt(problem -> problem.span().start()))
            .limit(MAX_DIAGNOSTICS)
            .map(permits.secrets()::hide)
            .toList(),
        permits);
  }

  private static List<StageReader> readers(Mapping root, Context context, String fileName) {
    Settings contract = new Settings(root, Grammar.CONTRACT);
    List<Mapping.Entry> entries = contract.entries("stages");
    if (entries.size() > MAX_STAGES) {
      throw Failure.contract(
          "A contract can have up to " + MAX_STAGES + " stages.", contract.spanOf("stages"));
    }
    Mapping top = root.without("stages");
    Map<String, StageReader> readers = new LinkedHashMap<>();
    // A top level without a source is only what the stages have in common.
    if (entries.isEmpty()
        || contract.block("source").has("path")
        || contract.block("source").has("table")
        || contract.block("source").has("query")) {
      readers.put(
          Stage.DEFAULT,
          new StageReader(
              Stage.DEFAULT, Span.NONE, new Settings(top, Grammar.STAGE), context, fileName));
    }
    for (Mapping.Entry entry : entries) {
      Mapping own =
          entry.value() instanceof Mapping mapping ? mapping : Mapping.empty(entry.span());
      Mapping merged =
          withoutOtherSource(entry.name().equals(Stage.DEFAULT) ? top : inherited(top), own)
              .overriddenBy(own);
      readers.put(
          entry.name(),
          new StageReader(
              entry.name(),
              entry.key().span(),
              new Settings(merged, Grammar.STAGE),
              context,
              fileName));
    }
    // A stage may leave a required key to the top level, so stages are checked after merging.
    Checker.check(
            "stages",
            root.get("stages").orElse(Mapping.empty(Span.NONE)),
            new Shape.Named(Shape.block().opened()))
        .forEach(context.problems());
    Checker.check("the contract", top, Grammar.CONTRACT).forEach(context.problems());
    readers
        .values()
        .forEach(
            reader ->
                Checker.check("the contract", reader.settings().node(), Grammar.CONTRACT)
                    .forEach(context.problems()));
    entries.stream()
        .filter(entry -> entry.value() instanceof Mapping own && own.get("stages").isPresent())
        .forEach(
            entry ->
                context
                    .problems()
                    .accept(
                        Diagnostic.error("A stage has no stages of its own.", entry.key().span())));
    return List.copyOf(readers.values());
  }

  /** A stage that names what it reads does not also read the table, query or files of the top. */
  private static Mapping withoutOtherSource(Mapping top, Mapping own) {
    Settings above = new Settings(top, Grammar.STAGE).block("source");
    Settings below = new Settings(own, Grammar.STAGE).block("source");
    if (!(above.node() instanceof Mapping source)) {
      return below.has("connection") ? top.without("source") : top;
    }
    List<String> replaced = new ArrayList<>();
    if (below.has("table") || below.has("query") || below.has("path")) {
      replaced.addAll(List.of("table", "query", "filter"));
    }
    if (below.has("path") && DatabaseReader.describes(above)) {
      replaced.addAll(List.of("connection", "type"));
    } else if (below.has("connection")) {
      replaced.addAll(List.of("path", "format", "pattern", "options", "flatten_nested"));
    }
    Mapping kept = replaced.stream().reduce(source, Mapping::without, (first, _) -> first);
    return new Mapping(
        top.entries().stream()
            .map(
                entry ->
                    entry.name().equals("source") ? new Mapping.Entry(entry.key(), kept) : entry)
            .toList(),
        top.span());
  }

  private static Mapping inherited(Mapping top) {
    List<Mapping.Entry> entries =
        top.without("tests").entries().stream()
            .map(
                entry ->
                    entry.name().equals("quarantine") && entry.value() instanceof Mapping quarantine
                        ? new Mapping.Entry(
                            entry.key(),
                            quarantine
                                .without("target")
                                .without("location")
                                .without("malformed_target"))
                        : entry)
            .toList();
    return new Mapping(entries, top.span());
  }

  private static void checkEnvironment(
      List<StageReader> readers, List<String> known, Context context, Selection selection) {
    String chosen = context.environment();
    // The variable is set for a whole machine, where some contracts have no environments at all.
    if (chosen == null || (known.isEmpty() && selection.environment() == null)) {
      return;
    }
    Span span = readers.getFirst().settings().spanOf("environments");
    if (!known.contains(chosen)) {
      String names = known.isEmpty() ? "none" : String.join(", ", known);
      context
          .problems()
          .accept(
              Diagnostic.error(
                  "Unknown environment \"%s\". The contract has %s.".formatted(chosen, names),
                  span));
    } else if (readers.stream()
        .noneMatch(
            reader ->
                reader.additions().node() != null || TargetReader.usesServer(reader.settings()))) {
      context
          .problems()
          .accept(
              Diagnostic.error(
                  "No stage would write to the environment \"%s\": each has its own target_path."
                      .formatted(chosen),
                  span));
    }
  }

  private static List<Stage> stages(
      List<StageReader> readers, Selection selection, Context context) {
    // The order decides which stages the caller's paths belong to, and those can change the order.
    Context silent = context.silent();
    boolean overridden = selection.source() != null || selection.target() != null;
    List<String> names =
        overridden && selection.stage() == null
            ? StageOrder.of(
                    readers.stream().map(reader -> reader.in(silent).read(null, null)).toList(),
                    _ -> {})
                .stream()
                .map(Stage::name)
                .toList()
            : List.of(requireNonNullElse(selection.stage(), Stage.DEFAULT));
    List<Stage> stages =
        readers.stream()
            .map(
                reader ->
                    reader.read(
                        reader.name().equals(names.getFirst()) ? selection.source() : null,
                        reader.name().equals(names.getLast()) ? selection.target() : null))
            .toList();
    return StageOrder.of(stages, context.problems());
  }
}
