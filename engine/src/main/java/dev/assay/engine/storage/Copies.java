package dev.assay.engine.storage;

import dev.assay.engine.core.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The local copies of a bucket's objects, each with a note of which content it holds. */
record Copies(Path root) {
  /** One download of a file serves its reader and whoever hashes it. */
  private static final List<Object> LOCKS = Stream.generate(Object::new).limit(64).toList();

  static Object lockOf(Path file) {
    return LOCKS.get(Math.floorMod(file.hashCode(), LOCKS.size()));
  }

  /** Without a tag, any content will do. */
  boolean has(Path file, @Nullable String tag) {
    try {
      String noted = Files.readString(noteOf(file));
      String identity = identity(file);
      return tag == null ? noted.startsWith(identity) : noted.equals(identity + tag);
    } catch (IOException _) {
      return false;
    }
  }

  void keep(Path content, Path file, String tag) throws IOException {
    Files.deleteIfExists(noteOf(file));
    Volume.disk().put(content, file, new Job());
    Files.createDirectories(noteOf(file).resolveSibling(""));
    Files.writeString(noteOf(file), identity(file) + tag);
  }

  void drop(Path file) throws IOException {
    Files.deleteIfExists(noteOf(file));
    Files.deleteIfExists(file);
  }

  // The name is part of it, as some disks take A.csv and a.csv for one file.
  private String identity(Path file) throws IOException {
    return root.relativize(file)
        + "\n"
        + Files.size(file)
        + "\n"
        + Files.getLastModifiedTime(file)
        + "\n";
  }

  private Path noteOf(Path file) {
    return root.resolveSibling("." + root.getFileName()).resolve(root.relativize(file));
  }
}
