package dev.assay.engine.shape;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a block of the contract through its definition, with aliases, shorthand and defaults. A
 * value of the wrong shape reads as absent: {@link Checker} has reported it.
 */
public record Settings(Node node, Shape.Block block) {
  public Span span() {
    return node.span();
  }

  public boolean isValid() {
    return Checker.check("", node, block).isEmpty();
  }

  /**
   * Fails with the first fault that {@link Checker} finds. Under the {@code name} that it has in
   * its file, that is the very diagnostic which the plan holds already, so the user is not told
   * twice.
   */
  public void requireValid(String name) {
    List<Diagnostic> problems = Checker.check(name, node, block);
    if (!problems.isEmpty()) {
      throw Failure.contract(problems.getFirst());
    }
  }

  public boolean has(String key) {
    return value(key).isPresent();
  }

  /** The value's span, or the block's where the key is not written. */
  public Span spanOf(String key) {
    return value(key).map(Node::span).orElse(span());
  }

  public Optional<Scalar> scalar(String key) {
    return value(key).filter(Scalar.class::isInstance).map(Scalar.class::cast);
  }

  /** The value of a required key, in a block that is valid. */
  public Scalar required(String key) {
    return scalar(key).orElseThrow(() -> missing(key));
  }

  public Failure missing(String key) {
    return Failure.contract("This needs \"" + key + "\". " + definition(key).help(), span());
  }

  /** The text as written, else the default, else null. */
  public @Nullable String optional(String key) {
    return scalar(key).map(Scalar::text).orElse(definition(key).fallback());
  }

  /** The text of a key that is required or has a default. */
  public String text(String key) {
    String text = optional(key);
    if (text == null) {
      throw missing(key);
    }
    return text;
  }

  /** A choice, in lower case. */
  public String word(String key) {
    return text(key).toLowerCase(Locale.ROOT);
  }

  public boolean flag(String key) {
    return parsed(key, Scalars::flag).orElse(false);
  }

  public Optional<BigDecimal> number(String key) {
    return parsed(key, Scalars::number);
  }

  public Optional<Duration> duration(String key) {
    return parsed(key, Scalars::duration);
  }

  /** A choice whose words are the names of {@code options}. */
  public <E extends Enum<E>> E choice(String key, E[] options) {
    return parsed(
            key,
            word ->
                Stream.of(options).filter(each -> each.name().equalsIgnoreCase(word)).findFirst())
        .orElseThrow(() -> missing(key));
  }

  /** The scalars of a list, nulls left out. */
  public List<Scalar> list(String key) {
    return items(key).stream().filter(Scalar.class::isInstance).map(Scalar.class::cast).toList();
  }

  public List<String> texts(String key) {
    return list(key).stream().map(Scalar::text).toList();
  }

  /** A nested block, which is empty where it is not written. */
  public Settings block(String key) {
    return new Settings(
        value(key).orElse(Mapping.empty(span())), (Shape.Block) definition(key).shape());
  }

  public List<Settings> blocks(String key) {
    var item = (Shape.Block) ((Shape.Many) definition(key).shape()).item();
    return items(key).stream().map(each -> new Settings(each, item)).toList();
  }

  /** The pairs of a mapping from the author's names to scalars, nulls included. */
  public SequencedMap<Scalar, Scalar> pairs(String key) {
    SequencedMap<Scalar, Scalar> pairs = new LinkedHashMap<>();
    for (Mapping.Entry entry : entries(key)) {
      if (entry.value() instanceof Scalar scalar) {
        pairs.put(entry.key(), scalar);
      }
    }
    return pairs;
  }

  /** The same, without the names that have no value yet. */
  public SequencedMap<Scalar, Scalar> filledPairs(String key) {
    SequencedMap<Scalar, Scalar> pairs = pairs(key);
    pairs.values().removeIf(Scalar::isNull);
    return pairs;
  }

  public List<Mapping.Entry> entries(String key) {
    return value(key).orElse(null) instanceof Mapping mapping ? mapping.entries() : List.of();
  }

  /** The value as written, unless it is null. */
  public Optional<Node> value(String key) {
    Key definition = definition(key);
    Stream<Node> written =
        node instanceof Mapping mapping
            ? mapping.entries().stream()
                .filter(entry -> definition.answersTo(entry.name()))
                .map(Mapping.Entry::value)
            : Stream.of(node).filter(_ -> key.equals(block.shorthand()));
    return written.filter(value -> !value.isNull()).findFirst();
  }

  private <T> Optional<T> parsed(String key, Function<String, Optional<T>> parser) {
    return scalar(key)
        .map(Scalar::text)
        .flatMap(parser)
        .or(() -> Optional.ofNullable(definition(key).fallback()).flatMap(parser));
  }

  private List<Node> items(String key) {
    return value(key).stream()
        .flatMap(value -> value instanceof Sequence list ? list.items().stream() : Stream.of(value))
        .filter(item -> !item.isNull())
        .toList();
  }

  private Key definition(String key) {
    return block.key(key).orElseThrow(() -> new IllegalArgumentException("Undefined key " + key));
  }
}
