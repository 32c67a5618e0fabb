package dev.assay.installers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs other programs. */
final class Tools {
  static final String JPACKAGE =
      Path.of(System.getProperty("java.home"), "bin", "jpackage").toString();

  private Tools() {}

  /** Whether the programs are on the PATH. If not, says what has to be left out. */
  static boolean has(String product, String... programs) {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    for (String program : programs) {
      if (Stream.of(folders).noneMatch(folder -> Files.isExecutable(Path.of(folder, program)))) {
        System.out.println("No " + product + " is made, as " + program + " is not installed.");
        return false;
      }
    }
    return true;
  }

  /** Makes a package of the image with jpackage, and gives its file. */
  static Path wrap(
      Project project,
      Platform platform,
      String type,
      List<String> own,
      Map<String, String> variables)
      throws IOException {
    List<String> options = new ArrayList<>(own);
    options.addAll(List.of("--type", type, "--app-image", platform.image().toString()));
    options.addAll(List.of("--dest", project.dist().toString()));
    jpackage(platform, options, variables);
    return Trees.files(project.dist(), "*." + type).getFirst();
  }

  static void jpackage(Platform platform, List<String> options, Map<String, String> variables)
      throws IOException {
    List<String> command =
        new ArrayList<>(List.of(JPACKAGE, "--name", platform.name(), "--vendor", "Assay"));
    command.addAll(List.of("--description", "Data contracts, checked on every row while you type"));
    command.addAll(options);
    run(command, variables);
  }

  /** Shows the program's output only where it fails. */
  static void run(List<String> command, Map<String, String> variables) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(variables);
    Process process = builder.start();
    byte[] output = process.getInputStream().readAllBytes();
    if (process.onExit().join().exitValue() != 0) {
      System.err.writeBytes(output);
      throw new IOException("This failed: " + String.join(" ", command));
    }
  }
}
