package dev.assay.engine.eval;

import dev.assay.engine.duck.Session;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.sql.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * DuckDB's own parser and binder. Most of a contract is the same from edit to edit, so answers are
 * kept.
 */
final class DuckDialect implements Dialect {
  /** Answers by question, shared by the dialects of one database. */
  static final class Memory {
    private static final long BUDGET_CHARACTERS = 20_000_000;

    private final Map<String, Object> answers = new ConcurrentHashMap<>();
    private final AtomicLong characters = new AtomicLong();

    @SuppressWarnings("unchecked") // The kind of question decides the type of its answer.
    private <T> T recall(String kind, String question, Supplier<T> ask) {
      Object known = answers.get(kind + question);
      if (known != null) {
        return (T) known;
      }
      // A tree is some fifty times the size of its SQL.
      if (characters.addAndGet(question.length() * (kind.equals("parse") ? 50L : 2L))
          > BUDGET_CHARACTERS) {
        answers.clear();
        characters.set(0);
      }
      T answer = ask.get();
      answers.put(kind + question, answer);
      return answer;
    }
  }

  private static final JsonMapper JSON =
      new JsonMapper(
          JsonFactory.builder()
              .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(480).build())
              .build());

  private final Session session;
  private final Memory memory;

  private final boolean forSpark;

  DuckDialect(Session session, Memory memory, boolean forSpark) {
    this.forSpark = forSpark;
    this.session = session;
    this.memory = memory;
  }

  @Override
  public JsonNode parse(String sql) {
    return memory
        .recall("parse", sql, () -> read("json_serialize_sql(?::VARCHAR)", sql))
        .deepCopy();
  }

  @Override
  public String print(JsonNode query) {
    String json =
        "{\"error\":false,\"statements\":[{\"node\":" + JSON.writeValueAsString(query) + "}]}";
    return memory.recall("print", json, () -> call("json_deserialize_sql(?::VARCHAR::JSON)", json));
  }

  @Override
  public List<Column> describe(String query) {
    return memory.recall("describe", query, () -> session.describe(query));
  }

  @Override
  public boolean holds(String condition) {
    return memory.recall(
        "holds",
        condition,
        () -> session.query("SELECT " + condition, row -> row.flag(0)).getFirst());
  }

  @Override
  public JsonNode bind(String query) {
    return read("json_serialize_plan(?::VARCHAR)", query);
  }

  @Override
  public Optional<String> value(String constant) {
    return session
        .query("SELECT TRY(" + constant + ")::VARCHAR", row -> Optional.ofNullable(row.text(0)))
        .getFirst();
  }

  @Override
  public boolean isForSpark() {
    return forSpark;
  }

  private JsonNode read(String function, String sql) {
    try {
      return JSON.readTree(call(function, sql));
    } catch (StreamConstraintsException _) {
      return JSON.createObjectNode()
          .put("error", true)
          .put("error_message", "it nests more than 150 levels deep");
    }
  }

  private String call(String function, String argument) {
    return session
        .query("SELECT " + function + "::VARCHAR", row -> row.string(0), argument)
        .getFirst();
  }
}
