package dev.assay.engine.expr;

import dev.assay.engine.core.Failure;
import dev.assay.engine.shape.Scalars;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.types.Reading;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Works out the type in which values are compared, and holds quoted constants to it. */
final class Comparisons {
  private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T].*)?");
  // A float holds every whole number of up to 15 digits.
  private static final int EXACT_DIGITS = 15;

  private final Parsed parsed;
  private final Dialect dialect;
  private final Splices splices;

  Comparisons(Parsed parsed, Dialect dialect, Splices splices) {
    this.parsed = parsed;
    this.dialect = dialect;
    this.splices = splices;
  }

  /** What is needed of each of some operands that are compared with one another. */
  Need need(List<JsonNode> operands, Scope scope, boolean ordered) {
    Optional<Kind> certain = Kinds.firstOf(operands, scope, false);
    Optional<Kind> kind = certain.or(() -> Kinds.firstOf(operands, scope, true));
    List<JsonNode> quoted =
        operands.stream().filter(node -> Trees.stringLiteral(node).isPresent()).toList();
    if (kind.isEmpty()) {
      return ordered && !quoted.isEmpty() && isUndeclared(operands, scope)
          ? Need.of(lookOf(quoted), Need.ORDER)
          : Need.ORDER;
    }
    for (JsonNode constant : quoted) {
      if (!fits(Trees.stringLiteral(constant).orElseThrow(), kind.get())) {
        if (certain.isEmpty()) {
          // As in amount = 'n/a' before the types: that is about the text.
          return Need.TEXT;
        }
        throw Failure.contract(
            "'%s' is compared with a value of type %s, and is none."
                .formatted(
                    Trees.stringLiteral(constant).orElseThrow(), FieldType.of(kind.get()).label()),
            parsed.spanOf(constant));
      }
    }
    quoted.forEach(constant -> spell(constant, kind.get()));
    boolean exact =
        !ordered
            && operands.stream()
                .anyMatch(
                    node ->
                        Kinds.of(node, scope, true).equals(Optional.of(Kind.INTEGER))
                            && (node.has("column_names")
                                || Trees.text(node.path("literal"), "text").length()
                                    > EXACT_DIGITS));
    return Need.comparedAs(exact ? Kind.INTEGER : widened(kind.get()));
  }

  /**
   * Text that meets a whole number may hold fractions, and text that meets a day may hold times.
   */
  static Kind widened(Kind kind) {
    return kind == Kind.INTEGER ? Kind.FLOAT : kind == Kind.DATE ? Kind.TIMESTAMP : kind;
  }

  /** Whether some operand is a text column that the model does not declare. */
  static boolean isUndeclared(List<JsonNode> operands, Scope scope) {
    return operands.stream()
        .flatMap(node -> scope.find(node).stream())
        .anyMatch(
            found ->
                found.fields().isEmpty()
                    && found.slot().field() == null
                    && found.slot().term().isText());
  }

  private Optional<Kind> lookOf(List<JsonNode> quoted) {
    List<String> texts =
        quoted.stream().flatMap(node -> Trees.stringLiteral(node).stream()).toList();
    boolean days =
        texts.stream()
            .allMatch(text -> ISO_DAY.matcher(text).matches() && fits(text, Kind.TIMESTAMP));
    return days ? Optional.of(Kind.TIMESTAMP) : Optional.empty();
  }

  private boolean fits(String text, Kind kind) {
    return isNumber(kind)
        ? Scalars.number(text.strip()).isPresent()
        : dialect.holds(converted(text, kind) + " IS NOT NULL");
  }

  // Left to DuckDB, '1.5' would be rounded to meet a whole number, and an offset dropped from a
  // time.
  private void spell(JsonNode constant, Kind kind) {
    String text = Trees.stringLiteral(constant).orElseThrow();
    String sql =
        isNumber(kind)
            ? "(" + Scalars.number(text.strip()).orElseThrow().toPlainString() + ")"
            : converted(text, kind);
    Trees.replace(constant, splices.node(sql));
  }

  private static String converted(String text, Kind kind) {
    Term constant = Term.text(text);
    return Terms.inline(
        Conversion.convert(constant, Reading.of(FieldType.of(widened(kind)))),
        constant,
        constant.sql());
  }

  private static boolean isNumber(Kind kind) {
    return kind == Kind.INTEGER || kind == Kind.FLOAT;
  }
}
