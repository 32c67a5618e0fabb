package dev.assay.engine.edit;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** YAML to be written into a contract, in whichever style the place for it has. */
sealed interface Piece {
  /** A scalar, quoted already. */
  record Text(String yaml) implements Piece {}

  /** A mapping. A {@code compact} one stays on one line in a block too. */
  record Pairs(SequencedMap<String, Piece> entries, boolean compact) implements Piece {
    Pairs and(String key, Piece value) {
      SequencedMap<String, Piece> more = new LinkedHashMap<>(entries);
      more.put(key, value);
      return new Pairs(more, compact);
    }

    Pairs and(String key, String text) {
      return and(key, text(text));
    }

    Pairs onOneLine() {
      return new Pairs(entries, true);
    }
  }

  /** A list. */
  record Items(List<? extends Piece> items) implements Piece {}

  static Text text(String text) {
    return new Text(Quoting.yaml(text));
  }

  static Pairs pairs() {
    return new Pairs(new LinkedHashMap<>(), false);
  }

  static Pairs pairs(Map<String, String> texts) {
    Pairs pairs = pairs();
    texts.forEach((key, text) -> pairs.entries().put(key, text(text)));
    return pairs;
  }

  /** The piece, below these keys. */
  default Piece under(List<String> path) {
    return path.isEmpty()
        ? this
        : pairs().and(path.getFirst(), under(path.subList(1, path.size())));
  }

  default String flow() {
    return switch (this) {
      case Text text -> text.yaml();
      case Items list -> list.items().stream().map(Piece::flow).collect(joining(", ", "[", "]"));
      case Pairs pairs ->
          pairs.entries().entrySet().stream()
              .map(entry -> Quoting.yaml(entry.getKey()) + ": " + entry.getValue().flow())
              .collect(joining(", ", "{", "}"));
    };
  }

  default boolean fitsOneLine() {
    return switch (this) {
      case Text _ -> true;
      case Items list -> list.items().stream().allMatch(Text.class::isInstance);
      case Pairs pairs -> pairs.compact();
    };
  }

  /** What follows the colon of a key that stands at {@code column}. */
  default String afterKey(int column) {
    return fitsOneLine() ? " " + flow() : "\n" + " ".repeat(column + 2) + block(column + 2);
  }

  /** In block style. The first line is not indented, since it starts at {@code column}. */
  default String block(int column) {
    Stream<String> lines =
        switch (this) {
          case Text text -> Stream.of(text.yaml());
          case Items list ->
              list.items().stream()
                  .map(item -> "- " + (item.fitsOneLine() ? item.flow() : item.block(column + 2)));
          case Pairs pairs ->
              pairs.entries().entrySet().stream()
                  .map(
                      entry ->
                          Quoting.yaml(entry.getKey()) + ":" + entry.getValue().afterKey(column));
        };
    return lines.collect(joining("\n" + " ".repeat(column)));
  }
}
