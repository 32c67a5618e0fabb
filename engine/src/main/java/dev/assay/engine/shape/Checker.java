package dev.assay.engine.shape;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Holds nodes against their shapes. */
public final class Checker {
  private final List<Diagnostic> problems = new ArrayList<>();

  private Checker() {}

  /** {@code name} is what messages call the node. */
  public static List<Diagnostic> check(String name, Node node, Shape shape) {
    Checker checker = new Checker();
    checker.visit(name, node, shape);
    return checker.problems;
  }

  private void visit(String name, Node node, Shape shape) {
    if (node.isNull()) {
      return;
    }
    switch (shape) {
      case Shape.Anything _ -> {}
      case Shape.Value value -> value(name, node, value);
      case Shape.Choice choice -> choice(name, node, choice);
      case Shape.Many many -> many(name, node, many);
      case Shape.Named named when node instanceof Mapping mapping ->
          mapping.entries().forEach(entry -> visit(entry.name(), entry.value(), named.value()));
      case Shape.Block block when node instanceof Mapping mapping -> block(name, mapping, block);
      case Shape.Block block when block.shorthand() != null ->
          visit(name, node, block.key(block.shorthand()).orElseThrow().shape());
      case Shape.Named _, Shape.Block _ -> expected(name, "keys with values (key: value)", node);
    }
  }

  private void value(String name, Node node, Shape.Value value) {
    if (!(node instanceof Scalar scalar)) {
      expected(name, value.description() + ", in quotes if it starts with [ or {", node);
      return;
    }
    String text = scalar.text();
    boolean fits =
        switch (value) {
          case TEXT, TYPE -> true;
          case COLUMN, LINK, SQL, PATH -> !text.isBlank();
          case FLAG -> Scalars.flag(text).isPresent();
          case NUMBER -> Scalars.number(text).isPresent();
          case COUNT -> text.matches("\\d[\\d_]{0,17}");
          case DURATION -> Scalars.duration(text).isPresent();
        };
    if (!fits) {
      expected(name, value.description(), node);
    } else if (value == Shape.Value.TYPE && FieldType.parse(text).isEmpty()) {
      problems.add(
          text.toLowerCase(Locale.ROOT).matches("(decimal|numeric).*")
              ? Diagnostic.error(
                  "A decimal needs its digits (up to 38) and places, as in decimal(18,2). Inside"
                      + " { } write it in quotes.",
                  node.span())
              : Nearest.unknown("type", text, node.span(), FieldType.names()));
    }
  }

  private void choice(String name, Node node, Shape.Choice choice) {
    String words = String.join(", ", choice.words());
    if (!(node instanceof Scalar scalar)) {
      expected(name, "one of " + words, node);
      return;
    }
    String word = scalar.text().toLowerCase(Locale.ROOT);
    if (choice.refused().contains(word)) {
      error(
          "Assay does not support %s: %s. It supports %s.".formatted(name, word, words),
          node.span());
    } else if (!choice.words().contains(word)) {
      problems.add(Nearest.unknown(name, scalar.text(), node.span(), choice.words()));
    }
  }

  private void many(String name, Node node, Shape.Many many) {
    if (node instanceof Sequence list) {
      list.items().forEach(item -> visit(name, item, many.item()));
    } else if (node instanceof Scalar
        || (many.item() instanceof Shape.Block block && block.shorthand() != null)) {
      visit(name, node, many.item());
    } else {
      expected(name, "a list: start each item with a dash", node);
    }
  }

  private void block(String name, Mapping mapping, Shape.Block block) {
    Map<String, Mapping.Entry> seen = new HashMap<>();
    int before = problems.size();
    for (Mapping.Entry entry : mapping.entries()) {
      Key key = block.key(entry.name()).orElse(null);
      if (key == null) {
        unknown(entry, block);
      } else if (!entry.value().isNull() && seen.put(key.name(), entry) != null) {
        error(
            "\"%s\" is set twice, under two of its names.".formatted(key.name()),
            entry.key().span());
      } else if (key.use() == Key.Use.REFUSED && !isIdle(entry.value(), key)) {
        error(
            "Assay does not support \"%s\". %s".formatted(entry.name(), key.help()),
            entry.key().span());
      } else {
        visit(entry.name(), entry.value(), key.shape());
      }
    }
    // A misspelt key is most likely the missing one, and has its message.
    if (problems.size() == before) {
      block.keys().stream()
          .filter(key -> key.use() == Key.Use.REQUIRED && !seen.containsKey(key.name()))
          .forEach(
              key ->
                  error(
                      "This entry of %s needs \"%s\". %s".formatted(name, key.name(), key.help()),
                      mapping.span()));
    }
  }

  private void unknown(Mapping.Entry entry, Shape.Block block) {
    if (block.open()) {
      return;
    }
    if (entry.value().isNull() && !entry.name().matches("[a-z_]+")) {
      error(
          "\"%s\" is no key. Put a space after a key's colon; inside { }, quote a value that holds a comma."
              .formatted(entry.name()),
          entry.key().span());
    } else {
      List<String> names = block.keys().stream().map(Key::name).toList();
      problems.add(Nearest.unknown("key", entry.name(), entry.key().span(), names));
    }
  }

  /** Whether a refused key is set in a way that asks for nothing. */
  private static boolean isIdle(Node value, Key key) {
    return switch (value) {
      case Scalar scalar -> scalar.isNull() || scalar.text().equalsIgnoreCase(key.fallback());
      case Sequence list -> list.items().isEmpty();
      case Mapping mapping -> mapping.entries().isEmpty();
    };
  }

  private void expected(String name, String what, Node node) {
    error("\"" + name + "\" takes " + what + ".", node.span());
  }

  private void error(String message, Span span) {
    problems.add(Diagnostic.error(message, span));
  }
}
