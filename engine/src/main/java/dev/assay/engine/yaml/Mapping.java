package dev.assay.engine.yaml;

import dev.assay.engine.core.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Keys with values, in written order. No key stands twice. */
public record Mapping(List<Entry> entries, Span span) implements Node {
  /** A key and its value. */
  public record Entry(Scalar key, Node value) {
    public String name() {
      return key.text();
    }

    /** From the key to the end of the value. */
    public Span span() {
      return key.document()
          .span(key.span().start(), Math.max(key.span().end(), value.span().end()));
    }
  }

  public static Mapping empty(Span span) {
    return new Mapping(List.of(), span);
  }

  public Optional<Entry> entry(String key) {
    return entries.stream().filter(entry -> entry.name().equals(key)).findFirst();
  }

  public Optional<Node> get(String key) {
    return entry(key).map(Entry::value);
  }

  public Mapping without(String... keys) {
    List<String> unwanted = List.of(keys);
    return new Mapping(
        entries.stream().filter(entry -> !unwanted.contains(entry.name())).toList(), span);
  }

  /** With the value of a key changed, if that is a mapping. */
  public Mapping changing(String key, UnaryOperator<Mapping> change) {
    return new Mapping(
        entries.stream()
            .map(
                entry ->
                    entry.name().equals(key) && entry.value instanceof Mapping inner
                        ? new Entry(entry.key, change.apply(inner))
                        : entry)
            .toList(),
        span);
  }

  /** Mappings merge, key by key; a list, a scalar or a null replaces what was there. */
  public Mapping overriddenBy(Mapping other) {
    Map<String, Entry> merged = new LinkedHashMap<>();
    entries.forEach(entry -> merged.put(entry.name(), entry));
    for (Entry entry : other.entries) {
      merged.merge(
          entry.name(),
          entry,
          (below, above) ->
              below.value instanceof Mapping base && above.value instanceof Mapping top
                  ? new Entry(above.key, base.overriddenBy(top))
                  : above);
    }
    return new Mapping(List.copyOf(merged.values()), other.span);
  }
}
