package dev.assay.engine.storage;

import dev.assay.engine.core.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A disk or a bucket. The files of both are named by paths. */
public sealed interface Volume permits Disk, Mirror {
  static Volume disk() {
    return new Disk();
  }

  /** A file as it was when it was looked at. {@code tag} changes with its content. */
  record Item(Path path, long size, Instant modified, String tag) {}

  /** Whether this file lies in a bucket. */
  boolean isRemote(Path file);

  Optional<Item> find(Path file);

  boolean isFolder(Path folder);

  /** The files in a folder, in any order, and with {@code deep} those below it too. */
  List<Item> list(Path folder, boolean deep);

  /** A small file's content as it is now. */
  Optional<byte[]> read(Path file);

  /**
   * Sees to it that the path can be opened on this machine.
   *
   * @param tag the content that is wanted, or null for a file that never changes
   */
  Path fetch(Path file, @Nullable String tag, Job job);

  /** What was found or listed in a bucket is kept until this is called. */
  void refresh();

  /** Writes a whole file or nothing. False where another file has that name. */
  boolean create(Path file, byte[] content) throws IOException;

  /** Stores a local file, which is gone afterwards, in the place of any other. */
  void put(Path local, Path file, Job job) throws IOException;

  /** Does nothing where {@code from} is gone. */
  void move(Path from, Path to) throws IOException;

  void delete(Path file) throws IOException;

  default boolean exists(Path file) {
    return find(file).isPresent();
  }

  /** Whether the file is there with just this content. */
  default boolean holds(Path file, byte[] content) {
    return read(file).filter(found -> Arrays.equals(found, content)).isPresent();
  }

  /** Like {@link #create}, but it can be repeated. */
  default boolean claim(Path file, byte[] content) throws IOException {
    return create(file, content) || holds(file, content);
  }
}
