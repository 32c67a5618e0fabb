package dev.assay.app.window.model;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/**
 * A file's text, with {@code \n} for every line end, and what it takes to save it as it was found.
 */
public record TextFile(String text, boolean byteOrderMark, String lineEnd) {
  private static final String MARK = "\uFEFF";

  public static TextFile of(String text) {
    return new TextFile(text, false, "\n");
  }

  public static TextFile read(Path file) {
    String raw = Yaml.read(file);
    boolean marked = raw.startsWith(MARK);
    return new TextFile(
        raw.substring(marked ? 1 : 0).replaceAll("\r\n?", "\n"),
        marked,
        raw.contains("\r\n") ? "\r\n" : "\n");
  }

  public TextFile with(String newText) {
    return new TextFile(newText, byteOrderMark, lineEnd);
  }

  /** Replaces the file in one move, so that a crash leaves the old text or the new. */
  public void write(Path file) {
    Path staged = null;
    try {
      boolean exists = Files.exists(file);
      Path target = exists ? file.toRealPath() : file;
      if (exists && !Files.isWritable(target)) {
        throw new AccessDeniedException(target.toString());
      }
      Files.createDirectories(requireNonNull(target.toAbsolutePath().getParent()));
      staged = target.resolveSibling("." + UUID.randomUUID() + ".saving");
      Files.writeString(
          staged,
          (byteOrderMark ? MARK : "") + text.replace("\n", lineEnd),
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.WRITE,
          StandardOpenOption.DSYNC);
      if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(target));
      }
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (staged != null) {
        Folders.discard(staged);
      }
      throw Failure.io("save " + file, e, Span.NONE);
    }
  }
}
