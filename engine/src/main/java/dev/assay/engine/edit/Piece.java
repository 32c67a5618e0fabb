package dev.assay.engine.edit;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** YAML to be written into a contract, in whichever style the place for it has. */
public sealed interface Piece {
  /** The characters that the editor shows on a line beside its counts, at the usual size. */
  int WIDTH = 52;

  /** A scalar, quoted already. */
  record Text(String yaml) implements Piece {}

  /** A mapping, built key by key. A {@code compact} one stays on one line wherever it fits. */
  record Pairs(SequencedMap<String, Piece> entries, boolean compact) implements Piece {
    public Pairs and(String key, Piece value) {
      entries.put(key, value);
      return this;
    }

    public Pairs and(String key, String text) {
      return and(key, text(text));
    }

    public Pairs and(Pairs more) {
      entries.putAll(more.entries);
      return this;
    }
  }

  /** A list. */
  record Items(List<? extends Piece> items) implements Piece {}

  static Text text(String text) {
    return new Text(Quoting.yaml(text));
  }

  static Items list(List<String> texts) {
    return new Items(texts.stream().map(Piece::text).toList());
  }

  static Pairs inline() {
    return new Pairs(new LinkedHashMap<>(), true);
  }

  static Pairs inline(String key, String text) {
    return inline().and(key, text);
  }

  static Pairs pairs() {
    return new Pairs(new LinkedHashMap<>(), false);
  }

  static Pairs pairs(Map<String, String> texts) {
    Pairs pairs = pairs();
    texts.forEach(pairs::and);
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

  /** Whether it stays on one line within a block, if it starts at {@code column}. */
  default boolean fitsAt(int column) {
    boolean room = column + flow().length() <= WIDTH;
    return switch (this) {
      case Text _ -> true;
      case Items(var items) ->
          items.isEmpty() || (room && items.stream().allMatch(Text.class::isInstance));
      case Pairs pairs -> pairs.compact() && (room || pairs.entries().isEmpty());
    };
  }

  /** In block style, from the line after a key that stands at {@code column}. */
  default String below(int column) {
    return "\n" + " ".repeat(column + 2) + block(column + 2);
  }

  /** In block style, as whole lines. */
  default String lines(int column) {
    return " ".repeat(column) + block(column) + "\n";
  }

  /** In block style. The first line is not indented, since it starts at {@code column}. */
  default String block(int column) {
    Stream<String> lines =
        switch (this) {
          case Text text -> Stream.of(text.yaml());
          case Items list ->
              list.items().stream()
                  .map(
                      item ->
                          "- " + (item.fitsAt(column + 2) ? item.flow() : item.block(column + 2)));
          case Pairs pairs ->
              pairs.entries().entrySet().stream()
                  .map(entry -> entry.getValue().after(Quoting.yaml(entry.getKey()), column));
        };
    return lines.collect(joining("\n" + " ".repeat(column)));
  }

  private String after(String key, int column) {
    return key + ":" + (fitsAt(column + key.length() + 2) ? " " + flow() : below(column));
  }
}
