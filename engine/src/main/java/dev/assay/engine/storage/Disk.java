package dev.assay.engine.storage;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This machine's files. */
record Disk() implements Volume {
  @Override
  public boolean isRemote(Path file) {
    return false;
  }

  @Override
  public Optional<Item> find(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      FileTime time = found.lastModifiedTime();
      return Optional.of(new Item(file, found.size(), time.toInstant(), found.size() + "/" + time))
          .filter(_ -> !found.isDirectory());
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  @Override
  public boolean isFolder(Path folder) {
    return Files.isDirectory(folder);
  }

  @Override
  public List<Item> list(Path folder, boolean deep) {
    if (!isFolder(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = deep ? Files.walk(folder) : Files.list(folder)) {
      return entries.flatMap(entry -> find(entry).stream()).toList();
    } catch (IOException e) {
      throw Failure.io("list " + folder, e, Span.NONE);
    }
  }

  @Override
  public Optional<byte[]> read(Path file) {
    try {
      return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e, Span.NONE);
    }
  }

  @Override
  public Path fetch(Path file, @Nullable String tag, Job job) {
    return file;
  }

  @Override
  public void refresh() {}

  @Override
  public boolean create(Path file, byte[] content) throws IOException {
    Path folder = Files.createDirectories(file.resolveSibling(""));
    Path whole = folder.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(whole, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      // A rename would replace a file that another program has just made.
      Files.createLink(file, whole);
      return true;
    } catch (FileAlreadyExistsException _) {
      return false;
    } finally {
      Files.deleteIfExists(whole);
    }
  }

  @Override
  public void put(Path local, Path file, Job job) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    Files.move(local, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    if (Files.exists(from)) {
      put(from, to, new Job());
    }
  }

  @Override
  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }
}
