package dev.assay.app.window.kit;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a data value so that null, empty text and stray spaces can be told apart. */
public final class Values {
  private static final Pattern STRAY =
      Pattern.compile("^[ \\u00a0]+|[ \\u00a0]{2,}|[ \\u00a0]$|\\u00a0");
  private static final int LONGEST = 400;

  private Values() {}

  public static String visible(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return value == null ? "null" : "“”";
    }
    String cut = value.length() > LONGEST ? value.substring(0, LONGEST) + "…" : value;
    return STRAY
        .matcher(cut)
        .replaceAll(spaces -> "␣".repeat(spaces.group().length()))
        .replace("\r\n", "\n")
        .replace('\n', '↵')
        .replace('\r', '↵')
        .replace('\t', '⇥');
  }

  /** For running text, in which a value needs quotes. */
  public static String quoted(@Nullable String value) {
    return value == null || value.isEmpty() ? visible(value) : "“" + visible(value) + "”";
  }
}
