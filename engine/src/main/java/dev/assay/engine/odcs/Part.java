package dev.assay.engine.odcs;

import dev.assay.engine.core.Span;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mapping of an ODCS file. It remembers what was asked for, so that all else can be named as
 * lost.
 */
final class Part {
  private final Mapping mapping;
  private final Set<String> read = new HashSet<>();
  private final List<Part> parts = new ArrayList<>();
  private @Nullable String refusal;

  Part(Node node) {
    mapping = node instanceof Mapping own ? own : Mapping.empty(node.span());
  }

  Optional<String> text(String key) {
    return get(key).filter(Scalar.class::isInstance).map(value -> ((Scalar) value).text());
  }

  boolean flag(String key) {
    return text(key).filter("true"::equalsIgnoreCase).isPresent();
  }

  List<String> texts(String key) {
    return items(key)
        .filter(item -> item instanceof Scalar && !item.isNull())
        .map(item -> ((Scalar) item).text())
        .toList();
  }

  Part part(String key) {
    return child(get(key).orElse(Mapping.empty(Span.NONE)));
  }

  List<Part> parts(String key) {
    return items(key).map(this::child).toList();
  }

  /** Marks keys that say nothing which a contract could lose. */
  void skip(String... keys) {
    read.addAll(List.of(keys));
  }

  /** Takes back the reading of a key that could not be used. */
  void lose(String key) {
    read.remove(key);
  }

  /** Gives the whole mapping up; {@code what} names it. */
  void refuse(String what) {
    refusal = what;
  }

  Span span() {
    return mapping.span();
  }

  /** Each lost thing once, with the lines on which it stands. */
  List<String> losses() {
    Map<String, List<String>> lines = new LinkedHashMap<>();
    collect(
        (what, span) ->
            lines.computeIfAbsent(what, _ -> new ArrayList<>()).add(String.valueOf(span.line())));
    return lines.entrySet().stream()
        .map(
            lost ->
                lost.getKey()
                    + (lost.getValue().size() == 1 ? " (line " : " (lines ")
                    + String.join(", ", lost.getValue())
                    + ")")
        .toList();
  }

  private void collect(BiConsumer<String, Span> lost) {
    if (refusal != null) {
      lost.accept(refusal, span());
      return;
    }
    mapping.entries().stream()
        .filter(entry -> !read.contains(entry.name()) && !entry.value().isNull())
        .forEach(entry -> lost.accept(entry.name(), entry.span()));
    parts.forEach(part -> part.collect(lost));
  }

  private Optional<Node> get(String key) {
    read.add(key);
    return mapping.get(key).filter(value -> !value.isNull());
  }

  private Stream<Node> items(String key) {
    return get(key).stream()
        .flatMap(
            value -> value instanceof Sequence list ? list.items().stream() : Stream.of(value));
  }

  private Part child(Node node) {
    Part part = new Part(node);
    parts.add(part);
    return part;
  }
}
