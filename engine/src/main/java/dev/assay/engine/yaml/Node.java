package dev.assay.engine.yaml;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;

/** A YAML value and its place in the text. */
public sealed interface Node permits Scalar, Sequence, Mapping {
  Span span();

  /** Whether this is an unquoted {@code null}, {@code ~} or nothing at all. */
  default boolean isNull() {
    return false;
  }

  /** All keys and values in it, with spaces between them. */
  default String words() {
    return switch (this) {
      case Scalar scalar -> scalar.text();
      case Sequence list -> list.items().stream().map(Node::words).collect(joining(" "));
      case Mapping mapping ->
          mapping.entries().stream()
              .map(entry -> entry.name() + " " + entry.value().words())
              .collect(joining(" "));
    };
  }
}
