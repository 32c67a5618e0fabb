package dev.assay.engine.script;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.plan.Script;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run of a script. {@code assay_driver.py} is the other side.
 *
 * @param work an empty folder, for what the two sides tell each other
 */
public record Python(Invocation call, Path work, Job job) {
  /** Names the interpreter. It is never the contract's to choose. */
  public static final String VARIABLE = "ASSAY_PYTHON";

  private static final String DRIVER = "assay_driver.py";
  private static final int WRONG_CONTRACT = 2;
  private static final int LAST_BYTES = 400;
  private static final int MOST_CHARACTERS = 1000;

  /** Takes Parquet files, and leaves the script's rows in {@code result}. */
  public void run(Path rows, Map<String, Path> links, Path result) throws IOException {
    Script script = call.script();
    Path own = script.output();
    String before = own == null ? "" : Script.stamp(own);
    try (InputStream driver = requireNonNull(Python.class.getResourceAsStream(DRIVER))) {
      Files.copy(driver, work.resolve(DRIVER));
    }
    Files.writeString(
        work.resolve("request.json"), request(rows, links, own == null ? result : own));
    int status = await(start());
    if (status != 0) {
      throw failure(status);
    }
    // What an earlier run has left must not pass for this one's rows.
    if (own != null && !Script.stamp(own).equals(before)) {
      Files.copy(own, result);
    }
    if (!Files.isRegularFile(result)) {
      throw Failure.contract(
          subject()
              + " gave no rows. It must return a data frame from %s(), or write the file %s."
                  .formatted(
                      script.entrypoint(),
                      script.notebook() && own == null
                          ? "lakelogic_output_path"
                          : "that output_path names"),
          script.span());
    }
  }

  private String request(Path rows, Map<String, Path> links, Path output) {
    Script script = call.script();
    ObjectNode request =
        JsonNodeFactory.instance
            .objectNode()
            .put("file", script.file().toString())
            .put("notebook", script.notebook())
            .put("engine", script.frames())
            .put("entrypoint", script.entrypoint())
            .put("kernel", script.kernel())
            .put("input", rows.toString())
            .put("output", output.toString())
            .put("format", script.format())
            .put("discreet", call.discreet());
    request.set("args", script.arguments());
    ObjectNode paths = request.putObject("links");
    links.forEach((name, file) -> paths.put(name, file.toString()));
    return request.toString();
  }

  private Process start() throws IOException {
    Script script = call.script();
    // The installers for Windows make no "python3".
    String usual = File.separatorChar == '/' ? "python3" : "python";
    String named = script.variables().getOrDefault(VARIABLE, "");
    String python = named.isBlank() ? usual : named;
    // A relative path is the caller's, though the script runs in the contract's folder.
    String program =
        Path.of(python).getNameCount() > 1 ? new File(python).getAbsolutePath() : python;
    ProcessBuilder builder =
        new ProcessBuilder(program, work.resolve(DRIVER).toString())
            .directory(script.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(work.resolve("printed").toFile());
    builder.environment().putAll(script.variables());
    builder.environment().putAll(Map.of("PYTHONUTF8", "1", "PYTHONDONTWRITEBYTECODE", "1"));
    Process process;
    try {
      process = builder.start();
    } catch (IOException _) {
      throw Failure.resource(
          "%s needs Python, and %s cannot be started. Install Python with %s, or set %s to it."
              .formatted(subject(), python, script.frames(), VARIABLE),
          script.span());
    }
    process.getOutputStream().close();
    return process;
  }

  private int await(Process process) {
    long seconds = call.script().limit().toSeconds();
    long end = System.nanoTime() + call.script().limit().toNanos();
    Thread atExit = new Thread(() -> kill(process));
    Runtime.getRuntime().addShutdownHook(atExit);
    try {
      while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
        job.check();
        if (System.nanoTime() - end > 0) {
          throw Failure.resource(
              "%s was stopped after %d s. If it needs longer, raise timeout_seconds."
                  .formatted(subject(), seconds),
              call.script().span());
        }
      }
      job.check();
      return process.exitValue();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    } finally {
      kill(process);
      try {
        Runtime.getRuntime().removeShutdownHook(atExit);
      } catch (IllegalStateException _) {
        // The program is ending.
      }
    }
  }

  /** With all that it has started, such as a notebook's kernel. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> started = process.descendants().toList();
      process.destroyForcibly();
      started.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }

  private Failure failure(int status) throws IOException {
    Path fault = work.resolve("fault");
    if (!Files.exists(fault)) {
      String last = call.discreet() ? "" : lastLine(work.resolve("printed"));
      return Failure.resource(
          subject()
              + " ended early, with status "
              + status
              + "."
              + (last.isEmpty() ? "" : " Its last words: " + last),
          call.script().span());
    }
    // Hidden first, as half of a secret would not be recognized.
    String told = call.permits().secrets().hide(Files.readString(fault)).replaceAll("\\s+", " ");
    String message =
        subject()
            + " "
            + (told.length() > MOST_CHARACTERS ? told.substring(0, MOST_CHARACTERS) + "…" : told);
    return status == WRONG_CONTRACT
        ? Failure.contract(message, call.script().span())
        : Failure.resource(message, call.script().span());
  }

  /** Empty where it is too long to show whole. */
  private static String lastLine(Path file) throws IOException {
    long skipped = Math.max(0, Files.size(file) - LAST_BYTES);
    try (InputStream printed = Files.newInputStream(file)) {
      printed.skipNBytes(skipped);
      return new String(printed.readNBytes(LAST_BYTES), StandardCharsets.UTF_8)
          .lines()
          .skip(skipped > 0 ? 1 : 0)
          .filter(line -> !line.isBlank())
          .reduce("", (_, later) -> later);
    }
  }

  private String subject() {
    return "T" + call.script().title().substring(1);
  }
}
