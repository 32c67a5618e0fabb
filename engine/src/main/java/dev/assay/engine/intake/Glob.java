package dev.assay.engine.intake;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pattern for one name, with {@code *}, {@code ?}, {@code [a-z]}, {@code [!a]} and {@code {a,b}}.
 * The JDK's matcher backtracks, so that a pattern of many stars never ends; this one tracks all
 * positions at once.
 */
final class Glob {
  /** Gives the positions in a name that can be reached from those given. */
  private interface Piece {
    BitSet advance(int[] name, BitSet from);
  }

  private static final Pattern PIECE = Pattern.compile("(?s)\\{[^{}]*+}|\\[[^\\]]++]|\\*++|.");

  private final List<Piece> pieces;

  /** Throws {@link IllegalArgumentException} where a bracket is out of place. */
  Glob(String written) {
    pieces = PIECE.matcher(written).results().map(piece -> piece(piece.group())).toList();
  }

  boolean matches(String name) {
    int[] letters = name.codePoints().toArray();
    BitSet start = new BitSet();
    start.set(0);
    return advance(letters, start).get(letters.length);
  }

  private BitSet advance(int[] name, BitSet from) {
    BitSet reached = from;
    for (int i = 0; i < pieces.size() && !reached.isEmpty(); i++) {
      reached = pieces.get(i).advance(name, reached);
    }
    return reached;
  }

  private static Piece piece(String written) {
    if (written.equals("[") || written.equals("{")) {
      throw new IllegalArgumentException(written);
    }
    return switch (written.charAt(0)) {
      case '*' -> Glob::anyText;
      case '?' -> letter(_ -> true);
      case '[' -> letter(oneOf(written.substring(1, written.length() - 1)));
      case '{' -> either(written.substring(1, written.length() - 1));
      default -> letter(letter -> letter == written.codePointAt(0));
    };
  }

  private static BitSet anyText(int[] name, BitSet from) {
    BitSet reached = new BitSet();
    reached.set(from.nextSetBit(0), name.length + 1);
    return reached;
  }

  private static Piece letter(IntPredicate test) {
    return (name, from) -> {
      BitSet reached = new BitSet();
      for (int at = from.nextSetBit(0); at >= 0 && at < name.length; at = from.nextSetBit(at + 1)) {
        reached.set(at + 1, test.test(name[at]));
      }
      return reached;
    };
  }

  private static IntPredicate oneOf(String letters) {
    String set = letters.replaceAll("[\\\\\\[&^]", "\\\\$0").replaceFirst("^!", "^");
    Predicate<String> test = Pattern.compile("[" + set + "]").asMatchPredicate();
    return letter -> test.test(Character.toString(letter));
  }

  private static Piece either(String choices) {
    List<Glob> globs = Stream.of(choices.split(",", -1)).map(Glob::new).toList();
    return (name, from) -> {
      BitSet reached = new BitSet();
      globs.forEach(glob -> reached.or(glob.advance(name, from)));
      return reached;
    };
  }
}
