package dev.assay.engine.intake;

import dev.assay.engine.core.Failure;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which names a source takes below its root. It is matched one folder at a time, so that listing
 * opens only the folders that can matter. A state is the set of steps that could come next.
 */
final class Selection {
  private static final String ANY_DEPTH = "**";
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private record Step(String glob, Predicate<String> names) {}

  private final Path root;
  private final List<Step> steps = new ArrayList<>();
  private final boolean namesRoot;
  private final boolean wholeFolder;

  Selection(Source source) {
    List<String> globs = new ArrayList<>();
    root = split(source, globs);
    namesRoot = globs.isEmpty();
    String pattern = source.pattern();
    wholeFolder = namesRoot && pattern == null;
    if (pattern != null && (namesRoot || !globs.getLast().contains("."))) {
      if (!namesRoot && globs.getLast().equals("*")) {
        globs.set(globs.size() - 1, ANY_DEPTH);
      }
      globs.addAll(segments(pattern));
    }
    if (!namesRoot && globs.getLast().matches("[^.]+=[^.]*")) {
      // It names partitions, and so their files.
      globs.add(ANY_DEPTH);
    }
    for (String glob : globs) {
      steps.add(new Step(glob, matcher(glob, source)));
    }
    if (wholeFolder) {
      steps.add(new Step(ANY_DEPTH, _ -> true));
    }
    if (steps.isEmpty() || steps.getLast().glob().equals(ANY_DEPTH)) {
      steps.add(new Step("*", name -> Format.belongs(name, source.format())));
    }
  }

  /** The part of the path before any wildcard. */
  Path root() {
    return root;
  }

  /** Whether the path has no wildcard, and so is a file or a folder. */
  boolean namesRoot() {
    return namesRoot;
  }

  /** Whether files are chosen by their extension alone. */
  boolean isWholeFolder() {
    return wholeFolder;
  }

  /** Whether it takes nothing from the folders below its root. */
  boolean isFlat() {
    return steps.size() == 1 && !namesRoot && !steps.getFirst().glob().equals("*");
  }

  BitSet start() {
    BitSet state = new BitSet();
    reach(state, 0);
    return state;
  }

  /** The state inside a folder; empty when nothing in it can match. */
  BitSet enter(BitSet state, String folder) {
    BitSet next = new BitSet();
    boolean partition = folder.indexOf('=') > 0 && !folder.startsWith(".");
    int last = steps.size() - 1;
    state.stream()
        .forEach(
            index -> {
              Step step = steps.get(index);
              if (step.glob().equals(ANY_DEPTH)) {
                if (partition || !isHidden(folder)) {
                  reach(next, index);
                }
              } else if (index < last) {
                if (partition ? step.names().test(folder) : takes(step, folder)) {
                  reach(next, index + 1);
                }
              } else if (partition && (namesRoot || step.glob().equals("*"))) {
                next.set(index);
              }
            });
    return next;
  }

  boolean takesFile(BitSet state, String name) {
    return state.get(steps.size() - 1) && takes(steps.getLast(), name);
  }

  /** Names that tools use for their own files; "~$" marks the lock of an open workbook. */
  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.startsWith("~$");
  }

  private static boolean takes(Step step, String name) {
    return (!isHidden(name) || step.glob().charAt(0) == name.charAt(0)) && step.names().test(name);
  }

  private void reach(BitSet state, int from) {
    int index = from;
    while (steps.get(index).glob().equals(ANY_DEPTH)) {
      state.set(index++);
    }
    state.set(index);
  }

  // A path that exists is no glob, and neither is a leading part of it that exists.
  private static Path split(Source source, List<String> globs) {
    String path = source.path();
    try {
      Matcher wildcard = WILDCARD.matcher(path);
      while (wildcard.find()) {
        int start = lastSeparator(path, wildcard.start()) + 1;
        List<String> rest = segments(path.substring(start));
        Path before = source.folder().resolve(path.substring(0, start));
        if (!exists(source, before, rest.getFirst())) {
          globs.addAll(rest);
          return before.toAbsolutePath().normalize();
        }
      }
      return source.folder().resolve(path).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw Failure.contract("This is no valid path: " + e.getReason() + ".", source.span());
    }
  }

  // The copies of a bucket's objects must not decide what its path means.
  private static boolean exists(Source source, Path folder, String name) {
    return !source.volume().isRemote(folder) && new File(folder.toFile(), name).exists();
  }

  private static int lastSeparator(String path, int before) {
    return Math.max(path.lastIndexOf('/', before), path.lastIndexOf(File.separatorChar, before));
  }

  private static List<String> segments(String path) {
    return Stream.of(path.replace(File.separatorChar, '/').split("/", -1))
        .filter(segment -> !segment.isEmpty() && !segment.equals("."))
        .toList();
  }

  private static Predicate<String> matcher(String glob, Source source) {
    try {
      Glob matcher = new Glob(glob);
      return name -> matcher.matches(name) || matcher.matches(withLowerExtension(name));
    } catch (IllegalArgumentException _) {
      throw Failure.contract(
          "No file is named \"" + glob + "\", and as a pattern it has a bracket out of place.",
          source.span());
    }
  }

  private static String withLowerExtension(String name) {
    int dot = Math.max(0, name.lastIndexOf('.'));
    return dot == 0 ? name : name.substring(0, dot) + name.substring(dot).toLowerCase(Locale.ROOT);
  }
}
