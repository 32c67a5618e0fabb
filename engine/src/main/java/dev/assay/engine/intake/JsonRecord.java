package dev.assay.engine.intake;

import static java.util.stream.Collectors.toSet;

import dev.assay.engine.intake.Spool.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * One JSON object as cells. Scalars keep the text of their tokens, and what is nested becomes
 * compact JSON, or columns named parent_child where it is flattened.
 */
final class JsonRecord {
  static final JsonFactory PARSERS =
      JsonFactory.builder()
          .recyclerPool(JsonRecyclerPools.threadLocalPool())
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.JSON_DEPTH)
                  .maxStringLength(Limits.RECORD_BYTES)
                  .maxNumberLength(Limits.RECORD_BYTES)
                  .build())
          .build();

  private static final JsonFactory WITHOUT_REPEATS =
      PARSERS.rebuild().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  /** A key at its place in the nesting. Looking these up spares building a name for each value. */
  static final class JsonKey {
    final String name;
    final boolean flattened;
    final Map<String, JsonKey> children = new HashMap<>();
    int column = -1;
    long lastRecord = -1;

    JsonKey(String name, boolean flattened) {
      this.name = name;
      this.flattened = flattened;
    }
  }

  // Keys of malformed records get no column, so the limit on columns does not bound them.
  private static final int MOST_KEYS = 20 * Limits.COLUMNS;

  private final @Nullable Set<String> flatten;
  private final JsonKey root = new JsonKey("", false);
  private final Cells cells = new Cells();
  private final List<JsonKey> keys = new ArrayList<>();
  private final List<@Nullable Kind> kinds = new ArrayList<>();
  private final StringBuilder nested = new StringBuilder();
  private long serial;
  private int knownKeys;

  /** {@code flatten} is as in {@link Source}. */
  JsonRecord(@Nullable List<String> flatten) {
    this.flatten = flatten == null ? null : flatten.stream().map(Columns::folded).collect(toSet());
  }

  /** Reads the value that the parser stands at. */
  void read(JsonParser parser, long line) {
    serial++;
    cells.start(line);
    keys.clear();
    kinds.clear();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      members(parser, root, 0);
    } else {
      cells.reject("It is not a JSON object.");
      cells.add(compact(parser));
    }
  }

  /** The keys that have held an object which was flattened. */
  Stream<JsonKey> parents() {
    return parents(root);
  }

  private static Stream<JsonKey> parents(JsonKey parent) {
    return parent.children.values().stream()
        .filter(key -> !key.children.isEmpty())
        .flatMap(key -> Stream.concat(Stream.of(key), parents(key)));
  }

  boolean holdsListOfObjects() {
    return kinds.contains(Kind.NESTED_LIST);
  }

  Cells cells() {
    return cells;
  }

  JsonKey key(int cell) {
    return keys.get(cell);
  }

  /** Null for a JSON null. */
  @Nullable Kind kind(int cell) {
    return kinds.get(cell);
  }

  /** The value that the parser stands at, without spaces and with its numbers as written. */
  private String compact(JsonParser parser) {
    nested.setLength(0);
    copy(parser, ',');
    return nested.toString();
  }

  private void members(JsonParser parser, JsonKey parent, int depth) {
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      JsonKey key = parent.children.get(name);
      if (key == null) {
        key = newKey(parent, name, depth);
      }
      if (key.lastRecord == serial) {
        cells.reject("It has a key twice.");
      }
      key.lastRecord = serial;
      value(parser, key, depth);
    }
  }

  private JsonKey newKey(JsonKey parent, String name, int depth) {
    if (++knownKeys > MOST_KEYS) {
      throw Limits.manyColumns(cells.line());
    }
    boolean flattened =
        flatten != null
            && (depth > 0 || flatten.isEmpty() || flatten.contains(Columns.folded(name)));
    String own = Columns.folded(name).isEmpty() ? "unnamed" : name;
    JsonKey key = new JsonKey(depth == 0 ? own : parent.name + "_" + own, flattened);
    parent.children.put(name, key);
    return key;
  }

  private void value(JsonParser parser, JsonKey key, int depth) {
    switch (parser.nextToken()) {
      case VALUE_NULL -> add(key, null, "");
      case START_OBJECT -> {
        if (key.flattened) {
          members(parser, key, depth + 1);
        } else {
          add(key, Kind.OBJECT, compact(parser));
        }
      }
      case START_ARRAY -> {
        nested.setLength(0);
        boolean deep = copy(parser, Spool.ITEM_SEPARATOR);
        add(key, deep ? Kind.NESTED_LIST : Kind.LIST, nested.toString());
      }
      default -> {
        if (!key.flattened
            && cells.addIfAscii(
                parser.getStringCharacters(), parser.getStringOffset(), parser.getStringLength())) {
          describe(key, Kind.TEXT);
        } else {
          scalar(parser.getString(), key, depth);
        }
      }
    }
  }

  // An earlier stage may have stored an object as text, which flattens like any other.
  private void scalar(String text, JsonKey key, int depth) {
    if (key.flattened
        && depth < Limits.JSON_DEPTH
        && text.stripLeading().startsWith("{")
        && isObject(text)) {
      try (JsonParser inner = PARSERS.createParser(ObjectReadContext.empty(), text)) {
        inner.nextToken();
        members(inner, key, depth + 1);
      }
    } else {
      add(key, Kind.TEXT, text);
    }
  }

  // Text that would make the record malformed stays text.
  private static boolean isObject(String text) {
    try (JsonParser parser = WITHOUT_REPEATS.createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      JsonRecord trial = new JsonRecord(null);
      trial.read(parser, 0);
      return trial.cells.fault() == null && parser.nextToken() == null;
    } catch (JacksonException _) {
      return false;
    }
  }

  private void add(JsonKey key, @Nullable Kind kind, String text) {

    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        cells.reject("It has a \\u escape that is half a character.");
      }
    }
    cells.add(text);
    describe(key, kind);
  }

  private void describe(JsonKey key, @Nullable Kind kind) {
    if (keys.size() == Limits.COLUMNS) {
      throw Limits.manyColumns(cells.line());
    }
    keys.add(key);
    kinds.add(kind);
  }

  // Tells whether the value has objects or arrays inside it.
  private boolean copy(JsonParser parser, char separator) {
    JsonToken token = parser.currentToken();
    if (nested.length() > Limits.RECORD_BYTES) {
      throw Limits.longRecord(cells.line());
    } else if (token == JsonToken.VALUE_STRING
        || token == JsonToken.PROPERTY_NAME
        || isWord(parser)) {
      JsonStringEncoder.getInstance().quoteAsString(parser.getString(), nested.append('"'));
      nested.append('"');
      return false;
    }
    nested.append(parser.getString());
    boolean deep = false;
    if (token.isStructStart()) {
      for (int count = 0; !parser.nextToken().isStructEnd(); count++) {
        if (count > 0) {
          nested.append(token == JsonToken.START_OBJECT && count % 2 == 1 ? ':' : separator);
        }
        deep |= parser.currentToken().isStructStart();
        copy(parser, ',');
      }
      nested.append(parser.getString());
    }
    return deep;
  }

  // NaN and Infinity, for which JSON has no number.
  private static boolean isWord(JsonParser parser) {
    return parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
        && parser.getString().chars().noneMatch(Character::isDigit);
  }
}
