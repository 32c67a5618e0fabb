package dev.assay.engine.yaml;

import dev.assay.engine.core.Span;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A text that can say on which line and column an offset lies. */
public final class Document {
  private final String text;
  private final int[] lineStarts;
  // The parser counts code points and Java counts chars. These are the code points that take two.
  private final int[] wide;

  public Document(String text) {
    this.text = text;
    lineStarts =
        IntStream.rangeClosed(0, text.length()).filter(i -> i == 0 || endsLine(i - 1)).toArray();
    int[] points = text.codePoints().toArray();
    wide = IntStream.range(0, points.length).filter(i -> points[i] > Character.MAX_VALUE).toArray();
  }

  public String text() {
    return text;
  }

  public Span span(int start, int end) {
    int line = countBelow(lineStarts, start + 1);
    return new Span(start, end, line, start - lineStarts[line - 1] + 1);
  }

  int offsetOfCodePoint(int index) {
    return Math.min(index + countBelow(wide, index), text.length());
  }

  private boolean endsLine(int at) {
    return text.charAt(at) == '\n' || (text.charAt(at) == '\r' && !text.startsWith("\n", at + 1));
  }

  private static int countBelow(int[] sorted, int value) {
    int found = Arrays.binarySearch(sorted, value);
    return found >= 0 ? found : -found - 1;
  }
}
