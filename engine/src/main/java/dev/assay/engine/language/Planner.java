package dev.assay.engine.language;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.trust.Consent;
import dev.assay.engine.trust.Permits;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.Comparator;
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
              contract,
              variables,
              chosen == null || chosen.isEmpty() ? null : chosen,
              problems::add,
              permits);
      List<StageReader> readers =
          Grammar.isPipelineFile(root)
              ? new PipelineReader(root, context).readers()
              : new ContractReader(root, context).readers();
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
      context.error(
          "Unknown environment \"%s\". The contract has %s.".formatted(chosen, names), span);
    } else if (readers.stream()
        .noneMatch(
            reader ->
                reader.additions().node() != null || TargetReader.usesServer(reader.settings()))) {
      context.error(
          "No stage would write to the environment \"%s\": each has its own target_path."
              .formatted(chosen),
          span);
    }
  }

  private static List<Stage> stages(
      List<StageReader> readers, Selection selection, Context context) {
    // The order decides which stages the caller's paths belong to, and those can change the order.
    Context silent = context.silentOn(_ -> true);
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
