package dev.assay.engine.edit;

import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.util.Optional;

/** What completing a key writes: the key with a start on its value. */
final class Templates {
  private Templates() {}

  /** For a key at {@code column}; within brackets where {@code inFlow}. */
  static String key(Key key, int column, boolean inFlow) {
    String below = "\n" + " ".repeat(column + 2);
    Optional<String> example = Vocabulary.example(key);
    if (example.isPresent()) {
      Piece settings = blanked(Yaml.parse(example.get(), _ -> {}));
      return inFlow
          ? key.name() + ": " + settings.flow()
          : Piece.pairs().and(key.name(), settings).block(column);
    }
    String caret = Snippet.blank("");
    return key.name()
        + ":"
        + switch (key.shape()) {
          case Shape.Many many when many.item() instanceof Shape.Block && !inFlow -> below + "- ";
          case Shape.Many _ -> " [" + caret + "]" + caret;
          case Shape.Block _, Shape.Named _ -> inFlow ? " {" + caret + "}" + caret : below;
          case Shape.Value _, Shape.Choice _, Shape.Anything _ -> " ";
        };
  }

  static Piece.Pairs sqlRule(String name, String condition) {
    return Piece.pairs()
        .and("name", new Piece.Text(Snippet.blank(name)))
        .and("sql", new Piece.Text(Snippet.blank(condition)));
  }

  static Piece.Pairs field() {
    return Piece.pairs()
        .and("name", new Piece.Text(Snippet.blank("")))
        .and("type", new Piece.Text(Snippet.blank("string")));
  }

  static Piece.Pairs node() {
    return Piece.pairs()
        .and("name", new Piece.Text(Snippet.blank("raw_orders")))
        .and("read", blanked(Yaml.parse("{connection: landing, path: orders.csv}", _ -> {})))
        .and(
            "write",
            blanked(Yaml.parse("{connection: bronze, table: raw_orders, mode: append}", _ -> {})));
  }

  static Piece.Pairs nodeTest(String type, String example) {
    return Piece.pairs().and("type", type).and((Piece.Pairs) blanked(Yaml.parse(example, _ -> {})));
  }

  static String sql(SqlWords.Word word) {
    String form = word.form().replaceAll("<([^>]*)>", Snippet.blank("$1"));
    return form.equals(word.form()) ? form : form + Snippet.blank("");
  }

  // The example's values become blanks to type over.
  private static Piece blanked(Node example) {
    return switch (example) {
      case Scalar scalar -> {
        String written =
            scalar.document().text().substring(scalar.span().start(), scalar.span().end());
        yield new Piece.Text(Snippet.blank(written));
      }
      case Sequence list -> new Piece.Items(list.items().stream().map(Templates::blanked).toList());
      case Mapping mapping -> {
        Piece.Pairs pairs = Piece.pairs();
        mapping.entries().forEach(entry -> pairs.and(entry.name(), blanked(entry.value())));
        yield pairs;
      }
    };
  }
}
