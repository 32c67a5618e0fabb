package dev.assay.engine.yaml;

import dev.assay.engine.core.Span;
import java.util.Set;

/**
 * A single value. It has no type until its place in the contract gives it one.
 *
 * @param plain whether it was written without quotes or a block indicator
 */
public record Scalar(String text, boolean plain, Span span, Document document) implements Node {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  @Override
  public boolean isNull() {
    return plain && NULLS.contains(text);
  }

  /** The span without the quotes. */
  public Span inner() {
    return spanOf(0, text.length());
  }

  /** Where the characters from {@code start} to {@code end} of the value were written. */
  public Span spanOf(int start, int end) {
    int from = written(start);
    return document.span(from, end > start ? Math.min(written(end - 1) + 1, span.end()) : from);
  }

  // Quotes, escapes and indentation only add characters, so the value is found by skipping those.
  private int written(int index) {
    String source = document.text();
    int at = span.start();
    if (!plain && at < span.end()) {
      boolean block = source.charAt(at) == '|' || source.charAt(at) == '>';
      at = block ? Math.max(at, source.indexOf('\n', at)) + 1 : at + 1;
    }
    for (int i = 0; i <= index && i < text.length(); i++) {
      if (Character.isWhitespace(text.charAt(i))) {
        continue;
      }
      int found = source.indexOf(text.charAt(i), Math.min(at, span.end()), span.end());
      if (found >= 0 && i == index) {
        return found;
      }
      at = found < 0 ? at : found + 1;
    }
    return Math.min(at, span.end());
  }
}
