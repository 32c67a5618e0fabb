package dev.assay.engine.edit;

/** Replaces the text from {@code start} up to {@code end}. */
public record TextEdit(int start, int end, String replacement) {
  public static TextEdit insert(int offset, String text) {
    return new TextEdit(offset, offset, text);
  }

  /** The smallest single edit that turns one text into the other. */
  public static TextEdit between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
      tail++;
    }
    return new TextEdit(head, before.length() - tail, after.substring(head, after.length() - tail));
  }

  public String applyTo(String text) {
    return text.substring(0, start) + replacement + text.substring(end);
  }

  /** Where an offset lies after the edit. One within the replaced text keeps its distance. */
  public int moved(int offset) {
    return offset >= end
        ? offset + replacement.length() - (end - start)
        : Math.min(offset, start + replacement.length());
  }

  /** Whether the edit changes anything strictly within a stretch. */
  public boolean disturbs(int from, int to) {
    return (end > start || !replacement.isEmpty()) && start < to && end > from;
  }
}
