package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.Volume;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the files that a source names. It reads none of them. */
public final class SourceFiles {
  private final Selection selection;
  private final List<SourceFile> taken = new ArrayList<>();
  private final List<Path> passedOver = new ArrayList<>();
  private final Set<Path> openFolders = new HashSet<>();

  private SourceFiles(Source source) {
    selection = new Selection(source);
    Path root = selection.root();
    DeltaTable table = new DeltaTable(source.volume(), root);
    if (selection.isWholeFolder() && table.exists()) {
      taken.addAll(DeltaReader.list(table, source.span()));
      return;
    }
    if (source.namesDelta()) {
      if (!selection.isWholeFolder()) {
        throw Failure.contract(
            "Name a Delta table by its folder, with no wildcard or pattern.", source.span());
      }
      return;
    }
    try {
      if (source.volume().isRemote(root)) {
        takeObjects(source);
      } else if (Files.isDirectory(root)) {
        walk(root, selection.start());
      } else if (selection.namesRoot()) {
        attributes(root).ifPresent(attributes -> take(root, attributes));
      }
    } catch (IOException e) {
      throw Failure.io("list " + source.path(), e, source.span());
    } catch (DirectoryIteratorException e) {
      throw Failure.io("list " + source.path(), requireNonNull(e.getCause()), source.span());
    }
    taken.sort(Comparator.comparing(file -> file.path().toString()));
  }

  /**
   * In name order, with absolute paths; empty when nothing matches. Those of a Delta table come
   * oldest first.
   */
  public static List<SourceFile> list(Source source) {
    return source.feed() != null ? List.of() : List.copyOf(new SourceFiles(source).taken);
  }

  /** The file or folder that the source's path names before any wildcard. */
  public static Path root(Source source) {
    return new Selection(source).root();
  }

  /** Whether this file, existing or not, would be listed. */
  public static boolean wouldRead(Source source, Path file) {
    if (source.feed() != null) {
      return false;
    }
    Selection selection = new Selection(source);
    Path absolute = file.toAbsolutePath().normalize();
    return selects(selection, selection.root(), absolute)
        || selects(selection, withoutLinks(selection.root()), withoutLinks(absolute));
  }

  /** The files of a folder that its source leaves out for their extension. */
  static List<Path> passedOver(Source source) {
    return new Selection(source).isWholeFolder()
        ? new SourceFiles(source).passedOver.stream().sorted().toList()
        : List.of();
  }

  private static boolean selects(Selection selection, Path root, Path file) {
    if (file.equals(root) || !file.startsWith(root)) {
      return file.equals(root) && selection.namesRoot();
    }
    Path below = root.relativize(file);
    BitSet state = selection.start();
    for (int i = 0; i < below.getNameCount() - 1; i++) {
      state = selection.enter(state, below.getName(i).toString());
    }
    return selection.takesFile(state, String.valueOf(below.getFileName()));
  }

  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      Path parent = path.getParent();
      return parent == null ? path : withoutLinks(parent).resolve(parent.relativize(path));
    }
  }

  private void takeObjects(Source source) {
    Volume volume = source.volume();
    Path root = selection.root();
    // An object of just that name is no glob.
    boolean literal = !source.path().isEmpty() && !source.path().matches(".*[*?].*");
    Path named = literal ? source.folder().resolve(source.path()) : null;
    List<Volume.Item> items = named == null ? List.of() : volume.find(named).stream().toList();
    boolean single = !items.isEmpty();
    for (Volume.Item item : single ? items : volume.list(root, !selection.isFlat())) {
      if (single || selects(selection, root, item.path())) {
        taken.add(
            new SourceFile(item.path(), item.size(), item.tag(), item.modified(), volume, null));
      }
    }
  }

  private void walk(Path folder, BitSet state) throws IOException {
    // A link back to an enclosing folder would list its files again and again.
    Path identity = folder.toRealPath();
    if (!openFolders.add(identity)) {
      return;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        visit(entry, state);
      }
    } catch (NoSuchFileException _) {
      // It went while being listed.
    }
    openFolders.remove(identity);
  }

  private void visit(Path entry, BitSet state) throws IOException {
    String name = String.valueOf(entry.getFileName());
    BitSet inside = selection.enter(state, name);
    boolean wanted = selection.takesFile(state, name);
    BasicFileAttributes attributes =
        wanted || !inside.isEmpty() ? attributes(entry).orElse(null) : null;
    if (attributes == null) {
      return;
    }
    if (attributes.isDirectory()) {
      if (!inside.isEmpty()) {
        walk(entry, inside);
      }
    } else if (wanted && attributes.isRegularFile()) {
      take(entry, attributes);
    } else if (!Selection.isHidden(name)) {
      passedOver.add(entry);
    }
  }

  private void take(Path file, BasicFileAttributes attributes) {
    String stamp =
        attributes.size() + "/" + attributes.lastModifiedTime() + "/" + attributes.fileKey();
    taken.add(
        new SourceFile(
            file,
            attributes.size(),
            stamp + "/" + changeTime(file),
            attributes.lastModifiedTime().toInstant(),
            Volume.disk(),
            null));
  }

  // Unlike the modification time, this cannot be set back by a copy that preserves dates.
  private static Object changeTime(Path file) {
    try {
      return Files.getAttribute(file, "unix:ctime");
    } catch (IOException | UnsupportedOperationException _) {
      return "";
    }
  }

  private static Optional<BasicFileAttributes> attributes(Path path) throws IOException {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException _) {
      // Missing, a broken link, or below something that is no folder.
      return Optional.empty();
    }
  }
}
