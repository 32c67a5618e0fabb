package dev.assay.engine.draft;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.edit.Quoting;
import dev.assay.engine.types.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** A YAML mapping on one line, built key by key. */
public final class Inline {
  private final SequencedMap<String, String> entries = new LinkedHashMap<>();

  public static Inline of(String key, String text) {
    return new Inline().and(key, text);
  }

  /** A field's type, with the keys that say how its values are spelt. */
  public static Inline of(Reading reading) {
    Inline keys = of("type", reading.type().label());
    if (!reading.formats().isEmpty()) {
      keys.yaml(
          "format",
          reading.formats().size() == 1
              ? Quoting.yaml(reading.formats().getFirst())
              : list(reading.formats()));
    }
    Optional.ofNullable(reading.decimalSeparator())
        .ifPresent(mark -> keys.and("decimal_separator", mark));
    Optional.ofNullable(reading.thousandsSeparator())
        .ifPresent(mark -> keys.and("thousands_separator", mark));
    return keys;
  }

  public static String list(List<String> texts) {
    return texts.stream().map(Quoting::yaml).collect(joining(", ", "[", "]"));
  }

  /** A comment, which no text can end early. */
  public static String comment(String text) {
    return "# " + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
  }

  public Inline and(String key, String text) {
    return yaml(key, Quoting.yaml(text));
  }

  public Inline and(String key, Inline mapping) {
    return yaml(key, mapping.toString());
  }

  public Inline and(Inline more) {
    entries.putAll(more.entries);
    return this;
  }

  /** With a value that is YAML already. */
  public Inline yaml(String key, String value) {
    entries.put(key, value);
    return this;
  }

  /** Without the braces. */
  public String pairs() {
    return entries.entrySet().stream()
        .map(entry -> Quoting.yaml(entry.getKey()) + ": " + entry.getValue())
        .collect(joining(", "));
  }

  @Override
  public String toString() {
    return "{" + pairs() + "}";
  }
}
