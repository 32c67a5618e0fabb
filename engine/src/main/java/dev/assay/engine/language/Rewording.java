package dev.assay.engine.language;

import dev.assay.engine.core.Span;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Document;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a block of a contract from the values of a pipeline file, which keep their spans. */
final class Rewording {
  private final Document document;
  private final Span span;
  private final Map<String, Mapping.Entry> entries = new LinkedHashMap<>();

  Rewording(Document document, Span span) {
    this.document = document;
    this.span = span;
  }

  /** An empty block, which stands for what is written at {@code other}. */
  Rewording at(Span other) {
    return new Rewording(document, other);
  }

  Rewording put(String key, Node value) {
    entries.put(key, new Mapping.Entry(word(key, value.span()), value));
    return this;
  }

  Rewording put(String key, Rewording block) {
    return put(key, block.mapping());
  }

  Rewording put(String key, String text) {
    return put(key, word(text, span));
  }

  /** Takes the value of another block's key, if that is written. */
  Rewording copy(String key, Settings from, String otherKey) {
    from.value(otherKey).ifPresent(value -> put(key, value));
    return this;
  }

  /** A text that stands for what is written at {@code place}. */
  Scalar word(String text, Span place) {
    return new Scalar(text, false, place, document);
  }

  Mapping mapping() {
    return new Mapping(List.copyOf(entries.values()), span);
  }
}
