package dev.assay.engine.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an author wrote for Spark, in place of a term's SQL. It rides in a comment at the term's
 * start, so it is part of the term's id and DuckDB takes no notice.
 *
 * @param columns the ids of some of the term's inputs, by the names that the SQL calls them
 */
public record SparkOverride(String sql, Map<String, String> columns) {
  private static final Pattern COMMENT = Pattern.compile("/\\*spark ([0-9a-f,]+)\\*/");

  public static Optional<SparkOverride> of(Term term) {
    Matcher comment = COMMENT.matcher(term.sql());
    if (!comment.lookingAt()) {
      return Optional.empty();
    }
    List<String> parts =
        Stream.of(comment.group(1).split(",", -1))
            .map(hex -> new String(HexFormat.of().parseHex(hex), UTF_8))
            .toList();
    Map<String, String> columns = new HashMap<>();
    for (int i = 1; i < parts.size(); i += 2) {
      columns.put(parts.get(i), parts.get(i + 1));
    }
    return Optional.of(new SparkOverride(parts.getFirst(), columns));
  }

  /** The term with an override, which sees these columns. */
  public static Term on(Term term, String sql, Map<String, Term> columns) {
    String comment =
        Stream.concat(
                Stream.of(sql),
                columns.entrySet().stream()
                    .flatMap(column -> Stream.of(column.getKey(), column.getValue().id())))
            .map(part -> HexFormat.of().formatHex(part.getBytes(UTF_8)))
            .collect(joining(",", "/*spark ", "*/"));
    return Term.of(
        term.type(),
        comment + term.sql(),
        Stream.concat(term.inputs().stream(), columns.values().stream()).toList());
  }
}
