package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A call of a scalar function. Its templates name the arguments #1, #2 and so on, and then any more
 * parts.
 */
final class Call {
  private final Scalars scalars;
  private final JsonNode node;
  private @Nullable List<Value> arguments;

  Call(Scalars scalars, JsonNode node) {
    this.scalars = scalars;
    this.node = node;
  }

  static String nameOf(JsonNode call) {
    JsonNode path = call.path("qname").path("path");
    return path.path(path.size() - 1).asString("");
  }

  String name() {
    return nameOf(node);
  }

  Type type() {
    return Type.of(node.path("return_type"));
  }

  JsonNode node() {
    return node;
  }

  Scalars scalars() {
    return scalars;
  }

  int size() {
    return node.path("children").size();
  }

  List<Value> arguments() {
    if (arguments == null) {
      boolean takesIntervals = name().equals("+") || name().equals("-");
      arguments =
          node.path("children")
              .valueStream()
              .map(takesIntervals ? scalars::orInterval : scalars::of)
              .toList();
    }
    return arguments;
  }

  Value argument(int index) {
    return arguments().get(index);
  }

  Type typeOf(int index) {
    return argument(index).type();
  }

  /** The place in a template of a part that follows the arguments, counted from 0. */
  String more(int index) {
    return "#" + (size() + 1 + index);
  }

  /** An argument that must be written out. */
  String constant(int index) {
    String text = argument(index).constant();
    if (text == null) {
      throw new Untranslatable(
          name() + " with an argument " + (index + 1) + " that is no constant");
    }
    return text;
  }

  /** Refuses the forms of the function for which the condition does not hold. */
  Call only(boolean known) {
    if (!known) {
      throw refused();
    }
    return this;
  }

  Untranslatable refused() {
    return new Untranslatable(
        name()
            + arguments().stream()
                .map(argument -> argument.type().id())
                .collect(joining(", ", "(", ")")));
  }

  /** Null where an argument is. */
  Value strict(String template, Object... more) {
    return Value.strict(filled(template, more), type(), arguments());
  }

  /** It may have a value though an argument is null. */
  Value lenient(String template, Object... more) {
    return Value.lenient(filled(template, more), type(), arguments());
  }

  /** The template gives null for the arguments on which DuckDB raises. */
  Value partial(String template, Object... more) {
    return Value.partial(filled(template, more), type(), arguments());
  }

  // The engines disagree on the width of many a number.
  private String filled(String template, Object... more) {
    String sql =
        SparkSql.fill(template, Stream.concat(arguments().stream(), Stream.of(more)).toArray());
    return type().isNumber() ? "try_cast(" + sql + " AS " + type().spark() + ")" : sql;
  }
}
