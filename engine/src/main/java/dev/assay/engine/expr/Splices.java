package dev.assay.engine.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts ready SQL into a tree: a stand-in name marks the place, and is replaced after printing. */
final class Splices {
  /** No contract SQL holds this, so no text of the user's can pass for a stand-in. */
  static final String RESERVED = "__assay";

  private static final Pattern STAND_IN = Pattern.compile("(\"?)" + RESERVED + "_(\\d+)\\1");

  private final Dialect dialect;
  private final List<String> pieces = new ArrayList<>();

  Splices(Dialect dialect) {
    this.dialect = dialect;
  }

  ObjectNode node(String sql) {
    pieces.add(sql);
    return Trees.column(RESERVED + "_" + (pieces.size() - 1));
  }

  String printQuery(JsonNode query) {
    return STAND_IN
        .matcher(dialect.print(query))
        .replaceAll(
            found -> Matcher.quoteReplacement(pieces.get(Integer.parseInt(found.group(2)))));
  }

  String printExpression(JsonNode expression) {
    return printQuery(Trees.select(expression)).substring("SELECT ".length());
  }
}
