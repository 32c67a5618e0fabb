package dev.assay.engine.expr;

import dev.assay.engine.sql.Column;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What binding a contract needs from DuckDB, none of which reads a row. Another engine prints the
 * bound tree in its own spelling.
 */
public interface Dialect {
  /**
   * The tree of some statements, or of the error that stops the parser. The caller may change it.
   */
  JsonNode parse(String sql);

  /** A query's tree as SQL. */
  String print(JsonNode query);

  /**
   * The columns that a query gives.
   *
   * @throws SqlError where it makes no sense
   */
  List<Column> describe(String query);

  /** Whether a condition over constants is true. */
  boolean holds(String condition);

  /**
   * A query's tree once its names are resolved: each value has its type, and each cast is written
   * out.
   */
  JsonNode bind(String query);

  /** A constant as text; empty where it is null or raises. */
  Optional<String> value(String constant);

  /** Whether what is bound will run on Spark. */
  boolean isForSpark();
}
