package dev.assay.engine.api;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.language.Selection;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.Map;

/**
 * A contract or a pipeline file, and how to run it. It is immutable, and any thread may use it.
 * Whatever goes wrong in a check or a run is in the {@link Report}, and is not thrown.
 */
public final class Contract {
  private final Path file;
  private final String text;
  private final Selection selection;
  private final Map<String, String> variables;

  private Contract(Path file, String text, Selection selection, Map<String, String> variables) {
    this.file = file;
    this.text = text;
    this.selection = selection;
    this.variables = variables;
  }

  /**
   * The contract in a file.
   *
   * @throws Failure where the file cannot be read
   */
  public static Contract read(Path file) {
    return of(file, Yaml.read(file));
  }

  /** A text, as if it were saved as {@code file}: its paths start from that folder. */
  public static Contract of(Path file, String text) {
    return new Contract(file, text, Selection.ALL, System.getenv());
  }

  /** With this one stage, in place of all. */
  public Contract withStage(String name) {
    return with(
        new Selection(name, selection.environment(), selection.source(), selection.target()));
  }

  /** With this entry of the contract's {@code environments}. */
  public Contract withEnvironment(String name) {
    return with(new Selection(selection.stage(), name, selection.source(), selection.target()));
  }

  /** With a file, a folder or a glob in place of the first stage's source. */
  public Contract withSource(String path) {
    return with(
        new Selection(selection.stage(), selection.environment(), path, selection.target()));
  }

  /** With these in place of the process's environment variables. */
  public Contract withVariables(Map<String, String> others) {
    return new Contract(file, text, selection, Map.copyOf(others));
  }

  /** Holds the contract against its data's columns, and judges no row. */
  public Report check() {
    return new Runner(variables).check(file, text, selection, new Job());
  }

  /** Counts as a run would, and writes nothing. */
  public Report dryRun() {
    return run(true, new Job());
  }

  /** Runs the stages in order, and commits each. */
  public Report run() {
    return run(new Job());
  }

  /**
   * The same, as a job that another thread may watch or cancel.
   *
   * @throws dev.assay.engine.core.Cancelled where it is. Stages committed by then stay so.
   */
  public Report run(Job job) {
    return run(false, job);
  }

  private Report run(boolean dry, Job job) {
    return new Runner(variables).run(new RunRequest(file, text, selection, dry, false), job);
  }

  private Contract with(Selection other) {
    return new Contract(file, text, other, variables);
  }
}
