package dev.assay.engine.docs;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.types.FieldType;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The contract's keys as a JSON Schema, for other editors. */
final class JsonSchema {
  private static final JsonMapper JSON = new JsonMapper();

  private final ObjectNode definitions = JSON.createObjectNode();
  private final Map<Shape.Block, String> named = new HashMap<>();

  private JsonSchema() {}

  static String text(String title, Shape.Block top) {
    JsonSchema schema = new JsonSchema();
    ObjectNode root =
        JSON.createObjectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "Assay " + title);
    root.putArray("allOf").add(schema.of(title, top));
    String definitions =
        schema
            .definitions
            .propertyStream()
            .map(entry -> "\"" + entry.getKey() + "\":" + entry.getValue())
            .collect(joining(",\n"));
    // One definition to a line keeps a change small in a diff.
    return root.toString().replaceFirst("}$", "") + ",\"definitions\":{\n" + definitions + "\n}}\n";
  }

  private ObjectNode of(String name, Shape shape) {
    return switch (shape) {
      case Shape.Anything _ -> JSON.createObjectNode();
      case Shape.Value value ->
          switch (value) {
            case FLAG -> typed("boolean", "string");
            case NUMBER -> typed("number");
            case COUNT -> typed("integer").put("minimum", 0);
            case TYPE -> typed("string").set("examples", JSON.valueToTree(FieldType.names()));
            case TEXT, COLUMN, LINK, SQL, PATH, DURATION -> typed("string", "number", "boolean");
          };
      case Shape.Choice choice -> {
        ObjectNode node = JSON.createObjectNode();
        choice.words().forEach(node.putArray("enum").addNull()::add);
        yield node;
      }
      case Shape.Many many ->
          either(typed("array").set("items", of(name, many.item())), of(name, many.item()));
      case Shape.Named entries ->
          typed("object").set("additionalProperties", of(name, entries.value()));
      case Shape.Block block ->
          JSON.createObjectNode().put("$ref", "#/definitions/" + define(name, block));
    };
  }

  private String define(String name, Shape.Block block) {
    if (named.containsKey(block)) {
      return named.get(block);
    }
    String unique = named.containsValue(name) ? name + named.size() : name;
    named.put(block, unique);
    ObjectNode object = typed("object").put("additionalProperties", block.open());
    ObjectNode properties = object.putObject("properties");
    for (Key key : block.keys()) {
      String help = (key.use() == Key.Use.REFUSED ? "Not supported. " : "") + key.help();
      Stream.concat(Stream.of(key.name()), key.aliases().stream())
          .forEach(
              spelling ->
                  properties.set(spelling, of(key.name(), key.shape()).put("description", help)));
    }
    definitions.set(
        unique,
        block.shorthand() == null
            ? object
            : either(object, of(name, block.key(block.shorthand()).orElseThrow().shape())));
    return unique;
  }

  private static ObjectNode either(JsonNode first, JsonNode second) {
    ObjectNode node = JSON.createObjectNode();
    node.putArray("anyOf").add(first).add(second);
    return node;
  }

  private static ObjectNode typed(String... types) {
    ObjectNode node = JSON.createObjectNode();
    ArrayNode list = node.putArray("type");
    Stream.of(types).forEach(list::add);
    list.add("null");
    return node;
  }
}
