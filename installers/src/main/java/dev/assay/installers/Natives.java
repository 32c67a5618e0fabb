package dev.assay.installers;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Leaves an image with one platform's native code.
 *
 * @param system and {@code processor} as Java's properties name them
 */
record Natives(String system, String processor) {
  private static final String LIBRARY = "*.{so,dll,dylib,jnilib}";
  private static final Pattern INTEL = Pattern.compile("amd64|x86[_-]64|x64");
  private static final Pattern ARM = Pattern.compile("aarch_?64|arm64");
  private static final Pattern NEVER_OURS =
      Pattern.compile(
          "bsd|aix|sunos|android|musl|ppc|s390|riscv|loong|mips|sparc|i[36]86|/x86/|/arm(v\\d)?/");

  void arrange(Path app) throws IOException {
    for (Path jar : Trees.files(app, "*.jar")) {
      try (FileSystem entries = FileSystems.newFileSystem(jar)) {
        for (Path library : Trees.files(entries.getPath("/"), LIBRARY)) {
          if (!isOurs(library.toString())) {
            Files.delete(library);
          } else if (Trees.name(jar).startsWith("javafx-")) {
            // JavaFX would unpack it into the user's home folder, and macOS cannot sign it in a
            // jar.
            Files.write(app.resolve(Trees.name(library)), Files.readAllBytes(library));
            Files.delete(library);
          }
        }
      }
    }
    List<Path> duckdb = Trees.files(app.resolve("lib"), "libduckdb_java.*");
    if (duckdb.size() != 1) {
      throw new IOException("There must be one DuckDB library for this platform, not " + duckdb);
    }
    Files.move(duckdb.getFirst(), app.resolve(System.mapLibraryName("duckdb_java")));
  }

  /** Libraries name their platform in their path, each in its own way, or are for this one. */
  boolean isOurs(String library) {
    String path = library.toLowerCase(Locale.ROOT);
    String ending =
        system.startsWith("Windows") ? "dll" : system.startsWith("Mac") ? "dylib|jnilib" : "so";
    Pattern otherProcessor = ARM.matcher(processor).matches() ? INTEL : ARM;
    return path.matches(".*\\.(" + ending + ")")
        && !otherProcessor.matcher(path).find()
        && !NEVER_OURS.matcher(path).find();
  }
}
