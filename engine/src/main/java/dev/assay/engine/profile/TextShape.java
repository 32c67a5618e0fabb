package dev.assay.engine.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What texts look like, such as {@code AA-999}: {@code 9} is a digit, {@code A} a capital and
 * {@code a} a small letter.
 *
 * @param pattern matches the whole of just these texts, in Java and in DuckDB
 */
record TextShape(String label, String pattern) {
  private static final Pattern RUN = Pattern.compile("(?s)(\\d+)|(\\p{Lu}+)|(\\p{Ll}+)|.");
  private static final int LONGEST = 60;

  /**
   * The commonest shapes. Lengths count only where that leaves few shapes, as it does for codes.
   */
  static List<TextShape> commonest(List<String> sample, int most) {
    List<String> texts =
        sample.stream().filter(text -> !text.isBlank() && text.length() <= LONGEST).toList();
    List<TextShape> exact = ranked(texts, true);
    boolean codes =
        exact.size() <= 2 * most
            && texts.stream().filter(text -> text.matches(".*\\p{Ll}{3}.*")).count() * 2
                < texts.size();
    return (codes ? exact : ranked(texts, false)).stream().limit(most).toList();
  }

  private static List<TextShape> ranked(List<String> texts, boolean exact) {
    Map<TextShape, Long> counts = new LinkedHashMap<>();
    texts.forEach(text -> counts.merge(of(text, exact), 1L, Long::sum));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<TextShape, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static TextShape of(String text, boolean exact) {
    StringBuilder label = new StringBuilder();
    StringBuilder pattern = new StringBuilder();
    for (Matcher run = RUN.matcher(text); run.find(); ) {
      int kind =
          run.group(1) != null ? 0 : run.group(2) != null ? 1 : run.group(3) != null ? 2 : -1;
      if (kind < 0) {
        label.append(run.group());
        pattern.append(run.group().replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0"));
      } else {
        int length = run.group().codePointCount(0, run.group().length());
        label
            .append(List.of("9", "A", "a").get(kind).repeat(exact ? length : 1))
            .append(exact ? "" : "…");
        pattern
            .append(List.of("\\d", "\\p{Lu}", "\\p{Ll}").get(kind))
            .append(!exact ? "+" : length > 1 ? "{" + length + "}" : "");
      }
    }
    return new TextShape(label.toString(), pattern.toString());
  }
}
