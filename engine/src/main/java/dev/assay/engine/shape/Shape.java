package dev.assay.engine.shape;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may be written at some place of a contract. A null stands for "not set" everywhere. */
public sealed interface Shape {
  /** A scalar, by what it means. */
  enum Value implements Shape {
    TEXT("text"),
    COLUMN("a column"),
    LINK("a link's name"),
    SQL("SQL"),
    PATH("a path"),
    TYPE("a type"),
    FLAG("true or false"),
    NUMBER("a number"),
    COUNT("a whole number"),
    DURATION("a duration, such as 6h or 30d");

    private final String description;

    Value(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }
  }

  /** Whatever the author likes. */
  record Anything() implements Shape {}

  /**
   * One of some words, in any letter case.
   *
   * @param refused words of the standard that Assay does not carry out
   */
  record Choice(List<String> words, List<String> refused) implements Shape {
    public Choice refusing(String... others) {
      return new Choice(words, List.of(others));
    }
  }

  /** A list. One scalar may stand for a list of one. */
  record Many(Shape item) implements Shape {}

  /** A mapping whose keys the author chooses. */
  record Named(Shape value) implements Shape {}

  /**
   * A mapping with known keys.
   *
   * @param shorthand the key that a bare scalar or list stands for
   * @param open whether other keys are accepted too, as notes
   */
  record Block(List<Key> keys, @Nullable String shorthand, boolean open) implements Shape {
    public Optional<Key> key(String written) {
      for (Key key : keys) {
        if (key.answersTo(written)) {
          return Optional.of(key);
        }
      }
      return Optional.empty();
    }

    public Block withShorthand(String key) {
      return new Block(keys, key, open);
    }

    public Block opened() {
      return new Block(keys, shorthand, true);
    }

    public Block and(List<Key> more) {
      return new Block(Stream.concat(keys.stream(), more.stream()).toList(), shorthand, open);
    }
  }

  Shape ANYTHING = new Anything();
  Shape COLUMNS = new Many(Value.COLUMN);
  Shape TEXTS = new Many(Value.TEXT);

  static Choice choice(String... words) {
    return new Choice(List.of(words), List.of());
  }

  static Block block(Key... keys) {
    return new Block(List.of(keys), null, false);
  }
}
