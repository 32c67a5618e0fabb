package dev.assay.engine.edit;

import dev.assay.engine.language.PipelineGrammar;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a pipeline file gives to its connections and nodes, in text that may be broken.
 */
record NodeNames(String text, List<Token> tokens) {
  /** Those that can be the value at a place. */
  List<String> valuesAt(Place place) {
    Place node = nodeAround(place);
    if (node == null) {
      return List.of();
    }
    if (place.key().equals("connection")) {
      return words(
              Token.Kind.KEY, other -> other.path().equals(List.of("connections", other.key())))
          .toList();
    }
    return place.path().contains("depends_on")
        ? words(Token.Kind.VALUE, other -> isName(other) && !node.equals(nodeAround(other)))
            .toList()
        : List.of();
  }

  /** The tables that SQL at a place can read. */
  List<String> tablesAt(Place place) {
    Place node = nodeAround(place);
    return node == null || place.path().contains("read") || place.path().contains("write")
        ? List.of()
        : Stream.concat(
                Stream.of(PipelineGrammar.ROWS),
                words(
                    Token.Kind.VALUE,
                    other -> node.equals(nodeAround(other)) && other.path().contains("depends_on")))
            .toList();
  }

  private Stream<String> words(Token.Kind kind, Predicate<Place> wanted) {
    return tokens.stream()
        .filter(token -> token.kind() == kind && wanted.test(token.place()))
        .map(
            token ->
                text.substring(token.start(), token.end()).strip().replaceAll("^['\"]|['\"]$", ""));
  }

  private static boolean isName(Place place) {
    return String.join(" ", place.path()).matches("(pipelines - )?nodes - name");
  }

  private static @Nullable Place nodeAround(Place place) {
    Place node = null;
    for (Place inner = place; inner.parent != null; inner = inner.parent) {
      if (inner.key().equals(Place.ITEM) && inner.parent.key().equals("nodes")) {
        node = inner;
      }
    }
    return node;
  }
}
