package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Names the long parts of one expression. Each operand stands in a value and in the test of its
 * failure, so the text would double with every level. A named part is worked out in every row, so
 * this is only for expressions that get too long without it.
 */
final class Parts {
  /** Gives up a translation in which nothing is named. */
  static final class TooLong extends RuntimeException {
    TooLong() {
      super(null, null, false, false);
    }
  }

  private static final int LONGEST_UNNAMED = 20_000;
  private static final int LONGEST_PART = 400;

  private final String prefix;
  private final boolean naming;

  /** Each level's parts by name. A part uses only those of earlier levels. */
  private final List<Map<String, String>> levels = new ArrayList<>();

  private Parts(String prefix, boolean naming) {
    this.prefix = prefix;
    this.naming = naming;
  }

  /** {@code depth} is the number of lambdas around the expression. */
  static Value of(int depth, Function<Parts, Value> translation) {
    try {
      return translation.apply(new Parts("", false));
    } catch (TooLong _) {
      Parts parts = new Parts("parts" + depth + "_", true);
      return translation.apply(parts).map(parts::declaring);
    }
  }

  Value shortened(Value value) {
    if (!naming
        && value.sql().length() + value.fails().length() > LONGEST_UNNAMED
        && value.constant() == null) {
      throw new TooLong();
    }
    return naming && value.constant() == null && !value.type().is("INTERVAL")
        ? value.map(this::named)
        : value;
  }

  private String named(String sql) {
    if (sql.length() <= LONGEST_PART) {
      return sql;
    }
    int level = levels.size();
    while (level > 0 && !sql.contains(prefix + (level - 1) + ".")) {
      level--;
    }
    if (level == levels.size()) {
      levels.add(new LinkedHashMap<>());
    }
    String name = "p" + Keys.of(sql).substring(0, 12);
    levels.get(level).put(name, sql);
    return prefix + level + "." + name;
  }

  private String declaring(String sql) {
    String whole = sql;
    for (int level = levels.size() - 1; level >= 0; level--) {
      String body = whole;
      String used =
          levels.get(level).entrySet().stream()
              .filter(part -> body.contains(part.getKey()))
              .map(part -> part.getValue() + " AS " + part.getKey())
              .collect(joining(", "));
      whole =
          used.isEmpty()
              ? body
              : "transform(array(struct(%s)), %s -> %s)[0]".formatted(used, prefix + level, body);
    }
    return whole;
  }
}
