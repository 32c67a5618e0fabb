package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The only way that users' text gets into Spark SQL. */
public final class SparkSql {
  /** Starts the message of an error that the SQL raises on purpose. */
  public static final String RAISED = "Assay: ";

  private static final Pattern PLACE = Pattern.compile("#(\\d+)");
  private static final Pattern LITERAL = Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'");
  private static final int MOST_REPEATED = 600;

  private SparkSql() {}

  public static String name(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** Spark would fill in a variable at <code>${</code>, even between quotes. */
  public static String text(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' '
          || text.startsWith("${", i)
          || (letter != ' ' && Character.isSpaceChar(letter))) {
        quoted.append("\\u%04x".formatted((int) letter));
      } else {
        quoted.append(letter == '\\' || letter == '\'' ? "\\" : "").append(letter);
      }
    }
    return quoted.append('\'').toString();
  }

  /** A file's path as Spark spells it, without a scheme. */
  public static String path(Path file) {
    return file.toAbsolutePath().normalize().toUri().getPath().replaceFirst("(?<=.)/$", "");
  }

  /** Files to read, as one glob. */
  public static String files(List<Path> files) {
    List<String> paths =
        files.stream().map(file -> path(file).replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0")).toList();
    return "file:"
        + (paths.size() == 1
            ? paths.getFirst()
            : paths.stream().map(path -> path.substring(1)).collect(joining(",", "/{", "}")));
  }

  static String raise(String message) {
    return "raise_error(" + text(RAISED + message) + ")";
  }

  /**
   * Puts SQL in the places #1, #2 and so on, and brackets the result. A long part that stands in
   * several places is named once, so that nested calls do not grow exponentially.
   */
  public static String fill(String template, Object... parts) {
    int[] uses = new int[parts.length];
    PLACE
        .matcher(template)
        .results()
        .forEach(place -> uses[Integer.parseInt(place.group(1)) - 1]++);
    String[] texts = new String[parts.length];
    Map<String, String> named = new LinkedHashMap<>();
    for (int i = 0; i < parts.length; i++) {
      String sql = parts[i].toString();
      boolean repeated =
          (uses[i] - 1) * sql.length() > MOST_REPEATED && !LITERAL.matcher(sql).matches();
      texts[i] = repeated ? "v" + Keys.of(sql).substring(0, 8) : sql;
      if (repeated) {
        named.put(texts[i], sql);
      }
    }
    String filled =
        PLACE
            .matcher(template)
            .replaceAll(
                place -> Matcher.quoteReplacement(texts[Integer.parseInt(place.group(1)) - 1]));
    for (Map.Entry<String, String> part : named.entrySet()) {
      filled =
          "transform(array(%s), %s -> %s)[0]".formatted(part.getValue(), part.getKey(), filled);
    }
    return "(" + filled + ")";
  }

  /** The places of this many parts, with a separator between them. */
  static String places(int count, String separator) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> "#" + i).collect(joining(separator));
  }
}
