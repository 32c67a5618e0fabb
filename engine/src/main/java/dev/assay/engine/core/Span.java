package dev.assay.engine.core;

/**
 * A stretch of text. {@code start} and {@code end} index the Java string; {@code line} and {@code
 * column} are those of the start, counted from 1.
 */
public record Span(int start, int end, int line, int column) {
  /** Stands for a file as a whole. */
  public static final Span NONE = new Span(0, 0, 1, 1);

  /** A line of a data file, whose offsets nobody needs. */
  public static Span atLine(long line) {
    return new Span(0, 0, (int) Math.min(line, Integer.MAX_VALUE), 1);
  }

  /** The end counts as inside, so that a caret behind the last letter is still in the span. */
  public boolean contains(int offset) {
    return start <= offset && offset <= end;
  }
}
