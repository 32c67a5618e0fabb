package dev.assay.spark.dialect;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A SELECT that gives names to some expressions. No name is given twice, so none needs a qualifier.
 */
final class Layer {
  /** Hands out names. */
  static final class Names {
    private int given;

    String next() {
      return "n" + given++;
    }

    Layer layer() {
      return new Layer(this);
    }
  }

  private final Names names;
  private final List<String> items = new ArrayList<>();

  private Layer(Names names) {
    this.names = names;
  }

  Value add(String sql, Type type) {
    String name = names.next();
    items.add(sql + " AS " + name);
    return Value.of(name, type);
  }

  Value add(Value value) {
    return add(value.raising(), value.type());
  }

  List<Value> add(List<Value> values) {
    return values.stream().map(this::add).toList();
  }

  /** The sort keys of a bound tree. */
  List<Relation.Key> keys(JsonNode orders, Scalars scalars) {
    return orders
        .valueStream()
        .map(
            order -> {
              Value value = scalars.of(order.path("expression"));
              return new Relation.Key(
                  add(value.sortable(), value.type()),
                  (order.path("type").asString().equals("DESCENDING") ? "DESC " : "ASC ")
                      + order.path("null_order").asString());
            })
        .toList();
  }

  /** The rows with these expressions beside all that they had. */
  Relation over(Relation rows) {
    return items.isEmpty()
        ? rows
        : new Relation(
            "(SELECT *, " + String.join(", ", items) + " FROM " + rows.from() + ")",
            rows.columns(),
            rows.order(),
            rows.extent());
  }

  /** A query of these expressions alone. */
  String from(String rest) {
    return "(SELECT " + String.join(", ", items) + " FROM " + rest + ")";
  }

  /** The same rows under new names, so that they can be joined with themselves. */
  Relation renaming(Relation rows) {
    List<Value> columns = add(rows.columns());
    List<Relation.Key> order =
        rows.order().stream()
            .map(key -> new Relation.Key(add(key.column()), key.direction()))
            .toList();
    return items.isEmpty() ? rows : new Relation(from(rows.from()), columns, order, rows.extent());
  }
}
