package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole folders, on disk or in a jar. */
final class Trees {
  private Trees() {}

  static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    }
  }

  /** The files at any depth whose names match a glob. */
  static List<Path> files(Path root, String glob) throws IOException {
    PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> files =
        Files.find(
            root,
            Integer.MAX_VALUE,
            (path, is) -> is.isRegularFile() && matcher.matches(path.getFileName()))) {
      return files.sorted().toList();
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : files(from, "*")) {
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.resolveSibling(""));
      Files.copy(file, copy);
    }
  }

  static void deleteFiles(Path root, String glob) throws IOException {
    for (Path file : files(root, glob)) {
      Files.delete(file);
    }
  }

  static void delete(Path root) throws IOException {
    if (!Files.exists(root)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        // Windows deletes no read-only file, and jpackage makes some.
        path.toFile().setWritable(true);
        Files.delete(path);
      }
    }
  }
}
