package dev.assay.engine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.core.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A scratch folder in which commands are timed as whole processes, and a table of the times. */
public final class Bench implements AutoCloseable {
  private static final int TURNS = Integer.getInteger("turns", 3);

  public final Path folder = Files.createTempDirectory("assay-bench-");
  private final Map<String, String> variables;
  private final Map<String, List<String>> table = new LinkedHashMap<>();

  public Bench(Map<String, String> variables) throws IOException {
    this.variables = variables;
  }

  public void write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void remove(String... names) {
    Stream.of(names).map(folder::resolve).forEach(Folders::discard);
  }

  /** Notes the median of some turns, each with nothing in the folder "out". */
  public void time(String what, String arguments) {
    note(
        what,
        median(
            () -> {
              remove("out");
              return seconds(arguments);
            }));
  }

  public static double median(DoubleSupplier turn) {
    return DoubleStream.generate(turn).limit(TURNS).sorted().toArray()[TURNS / 2];
  }

  public double seconds(String arguments) {
    List<String> command = new ArrayList<>(List.of(System.getenv("ASSAY")));
    command.addAll(List.of(arguments.split(" ", -1)));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(variables);
    long began = System.nanoTime();
    try {
      Process process = builder.start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(arguments + ": " + said);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (System.nanoTime() - began) / 1e9;
  }

  public void note(String what, double seconds) {
    String figure = String.format(Locale.ROOT, "%.2f", seconds);
    System.err.println(figure + " s  " + what);
    table.computeIfAbsent(what, _ -> new ArrayList<>()).add(figure);
  }

  /** Prints a line for each thing timed, with its seconds in the order of the sizes. */
  @Override
  public void close() {
    table.forEach(
        (what, figures) ->
            System.out.println("| " + what + " | " + String.join(" | ", figures) + " |"));
    Folders.discard(folder);
  }
}
