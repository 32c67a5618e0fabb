package dev.assay.engine.core;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelt one most likely means. */
public final class Nearest {
  // No real name is longer, and the distance is quadratic in the length.
  private static final int COMPARED_LENGTH = 64;

  private Nearest() {}

  public static Optional<String> to(String written, Collection<String> known) {
    String wanted = comparable(written);
    return known.stream()
        .min(
            Comparator.comparingInt((String name) -> distance(wanted, comparable(name)))
                .thenComparingInt(name -> lettersApart(wanted, comparable(name))));
  }

  /** An error for the unknown name at {@code span}, which offers the nearest known one. */
  public static Diagnostic unknown(
      String what, String written, Span span, Collection<String> known) {
    String message = "Unknown " + what + " \"" + written + "\".";
    return to(written, known)
        .map(
            name ->
                Diagnostic.error(message + " Did you mean \"" + name + "\"?", span)
                    .withFix(new Fix("Change " + written + " to " + name, span, name)))
        .orElse(Diagnostic.error(message, span));
  }

  private static String comparable(String name) {
    String start = name.substring(0, Math.min(name.length(), COMPARED_LENGTH));
    return Normalizer.normalize(start, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  private static int distance(String a, String b) {
    boolean part = Math.min(a.length(), b.length()) >= 3 && (a.contains(b) || b.contains(a));
    int edits = LevenshteinDistance.getDefaultInstance().apply(a, b);
    return part ? Math.min(edits, 2) : edits;
  }

  // Breaks a tie in favour of swapped letters.
  private static int lettersApart(String a, String b) {
    return (int) a.chars().filter(letter -> b.indexOf(letter) < 0).count()
        + (int) b.chars().filter(letter -> a.indexOf(letter) < 0).count();
  }
}
