package dev.assay.engine.edit;

import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a word of a contract means.
 *
 * @param detail its values, default or example; may be empty
 */
public record Help(String title, String text, String detail) {
  /** For the key, column or SQL function at {@code offset}. */
  public static Optional<Help> at(String contract, int offset, List<Column> columns) {
    return Outline.of(contract).stream()
        .filter(token -> token.contains(offset))
        .findFirst()
        .flatMap(
            token ->
                switch (token.kind()) {
                  case KEY -> Optional.ofNullable(Vocabulary.at(token.place()).key()).map(Help::of);
                  case VALUE -> ofWord(Completer.wordAround(contract, offset), token, columns);
                  case COMMENT, PUNCTUATION -> Optional.empty();
                });
  }

  /** Whether the value at this place is SQL. */
  public static boolean isSql(Place place) {
    return Vocabulary.at(place).scalar() == Shape.Value.SQL;
  }

  private static Help of(Key key) {
    List<String> details = new ArrayList<>();
    if (key.shape() instanceof Shape.Choice choice) {
      details.add("One of " + String.join(", ", choice.words()) + ".");
    }
    if (key.fallback() != null && key.use() != Key.Use.REFUSED) {
      details.add("Default: " + key.fallback() + ".");
    }
    Vocabulary.example(key)
        .ifPresent(example -> details.add("Example: " + key.name() + ": " + example));
    return new Help(key.name(), key.help(), String.join(" ", details));
  }

  private static Optional<Help> ofWord(String word, Token token, List<Column> columns) {
    Optional<Help> column =
        columns.stream()
            .filter(known -> known.name().equalsIgnoreCase(word))
            .findFirst()
            .map(known -> new Help(known.name(), "A column of type " + known.type() + ".", ""));
    if (column.isPresent() || !isSql(token.place())) {
      return column;
    }
    return SqlWords.ALL.stream()
        .filter(known -> known.name().equalsIgnoreCase(word))
        .findFirst()
        .map(known -> new Help(known.form().replaceAll("[<>]", ""), known.help(), ""));
  }
}
