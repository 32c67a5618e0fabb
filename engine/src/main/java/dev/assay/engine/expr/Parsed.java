package dev.assay.engine.expr;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Fix;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.yaml.Scalar;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Contract SQL as a tree that has passed {@link Confinement}.
 *
 * @param root a query or an expression
 * @param shift how many bytes were put in front of the text to parse it
 */
record Parsed(SqlText sql, JsonNode root, int shift) {
  private static final String SELECT = "SELECT ";
  private static final int MAX_LENGTH = 500_000;
  private static final Pattern STARTS_QUERY =
      Pattern.compile(
          "(?is)(?:\\s|--[^\\n]*+\\n|/\\*.*?\\*/)*+(?:select|with|from|values|(?:un)?pivot)\\b");

  static boolean isQuery(SqlText sql) {
    return STARTS_QUERY.matcher(sql.text()).lookingAt();
  }

  static Parsed query(SqlText sql, Dialect dialect, Set<String> tables) {
    Parsed parsed = statement(sql, "", dialect);
    Confinement.check(parsed, tables);
    return parsed;
  }

  static Parsed expression(SqlText sql, Dialect dialect, Set<String> tables) {
    Parsed statement = statement(sql, SELECT, dialect);
    JsonNode query = statement.root;
    JsonNode first = query.path("select_list").path(0);
    boolean clauses =
        Stream.of("where_clause", "having", "qualify", "sample").anyMatch(query::hasNonNull)
            || !query.path("modifiers").isEmpty()
            || !query.path("group_expressions").isEmpty()
            || Trees.groupsByAll(query)
            || !Trees.typeOf(query.path("from_table")).equals("EMPTY");
    String alias = Trees.text(first, "alias");
    if (!alias.isEmpty()) {
      int at = Math.max(0, sql.text().lastIndexOf(alias));
      throw Failure.contract(
          "\"%s\" is left over at the end. Is an operator missing, or does a name with a space need double quotes?"
              .formatted(alias),
          sql.spanOf(at, at + alias.length()));
    }
    if (clauses || query.path("select_list").size() != 1 || Trees.classOf(first).equals("STAR")) {
      throw Failure.contract("Write one expression here, such as amount >= 0.", sql.span());
    }
    Parsed parsed = new Parsed(sql, first, statement.shift);
    Confinement.check(parsed, tables);
    return parsed;
  }

  private static Parsed statement(SqlText sql, String prefix, Dialect dialect) {
    String text = sql.text();
    if (text.length() > MAX_LENGTH || text.indexOf(0) >= 0) {
      throw Failure.contract(
          "SQL can be up to 500,000 characters long, none of them NUL.", sql.span());
    }
    if (text.toLowerCase(Locale.ROOT).contains(Splices.RESERVED)) {
      throw Failure.contract("Names that hold " + Splices.RESERVED + " are reserved.", sql.span());
    }
    JsonNode tree = dialect.parse(prefix + SparkSpellings.respell(text));
    Parsed whole = new Parsed(sql, tree.path("statements").path(0).path("node"), prefix.length());
    if (tree.path("error").asBoolean(false)) {
      throw whole.syntaxError(tree);
    }
    if (tree.path("statements").size() != 1) {
      throw Failure.contract("Write one statement here.", sql.span());
    }
    SparkSpellings.translate(whole);
    return whole;
  }

  private Failure syntaxError(JsonNode error) {
    String said = Trees.text(error, "error_message");
    if (said.startsWith("Only SELECT")) {
      return Failure.contract(
          "Contract SQL can only SELECT. A PIVOT needs its values listed with IN.", sql.span());
    }
    Matcher place = Pattern.compile("\\[(\\d+),(\\d+)]").matcher(Trees.text(error, "location"));
    Span span =
        place.matches()
            ? spanOfBytes(Long.parseLong(place.group(1)), Long.parseLong(place.group(2)))
            : sql.span();
    return Failure.contract("This SQL is incomplete or wrong: " + said + ".", span);
  }

  /** A copy that stays as it is while this tree is rewritten. */
  Parsed copy() {
    return new Parsed(sql, root.deepCopy(), shift);
  }

  /** Where a node of the tree was written. */
  Span spanOf(JsonNode node) {
    JsonNode location = node.path("query_location");
    return location.canConvertToInt()
        ? spanOfBytes(location.intValue(), node.path("query_location_length").asLong(0))
        : sql.span();
  }

  /** An unknown name, with a fix that is spelt as its place needs: as SQL, or as a bare value. */
  Diagnostic unknown(String what, String name, JsonNode node, Collection<String> known) {
    Diagnostic problem = Nearest.unknown(what, name, spanOf(node), known);
    Fix fix = problem.fix();
    JsonNode location = node.path("query_location");
    SqlText.Piece piece =
        location.canConvertToInt() ? sql.pieceAt(charOf(location.intValue())).orElse(null) : null;
    if (fix == null || piece == null || !piece.verbatim()) {
      return problem;
    }
    String spelt =
        fix.replacement().matches("[A-Za-z_]\\w*")
            ? fix.replacement()
            : Sql.name(fix.replacement());
    List<String> parts = Trees.names(node);
    String qualifier = parts.size() > 1 ? parts.getFirst() + "." : "";
    Scalar written = piece.scalar();
    boolean doubleQuoted = written.document().text().startsWith("\"", written.span().start());
    return problem.withFix(
        new Fix(
            fix.label(),
            fix.span(),
            qualifier + (doubleQuoted ? spelt.replace("\"", "\\\"") : spelt)));
  }

  private Span spanOfBytes(long start, long length) {
    int from = Math.min(charOf(start), Math.max(0, sql.text().length() - 1));
    return sql.spanOf(from, Math.max(from + 1, charOf(start + length)));
  }

  // The parser counts UTF-8 bytes.
  private int charOf(long offset) {
    byte[] bytes = sql.text().getBytes(StandardCharsets.UTF_8);
    return new String(bytes, 0, Math.clamp(offset - shift, 0, bytes.length), StandardCharsets.UTF_8)
        .length();
  }
}
