package dev.assay.engine.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** Assay's own folders: the user's, and scratch. */
public final class Folders {
  private Folders() {}

  /** Where this platform has a program keep a user's settings. The folder need not exist. */
  public static Path ofUser(Map<String, String> variables) {
    return ofUser(
        System.getProperty("os.name"), Path.of(System.getProperty("user.home")), variables);
  }

  static Path ofUser(String system, Path home, Map<String, String> variables) {
    if (system.startsWith("Mac")) {
      return home.resolve("Library/Application Support/Assay");
    }
    boolean windows = system.startsWith("Windows");
    Path named = Path.of(variables.getOrDefault(windows ? "LOCALAPPDATA" : "XDG_DATA_HOME", ""));
    Path data =
        named.isAbsolute() ? named : home.resolve(windows ? "AppData/Local" : ".local/share");
    return data.resolve(windows ? "Assay" : "assay");
  }

  /** Deletes a file or a tree as far as it can: leftover scratch is no reason to fail a run. */
  public static void discard(Path root) {
    try (Stream<Path> tree = Files.walk(root)) {
      tree.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException | UncheckedIOException _) {
      // Already gone, or in use.
    }
  }
}
