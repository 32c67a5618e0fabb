package dev.assay.engine.expr;

import dev.assay.engine.sql.Column;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * What binding a contract needs from a SQL engine, none of which reads a row. A parse tree is the
 * form that all engines share; each prints it in its own spelling.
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
}
