package dev.assay.engine.edit;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a contract into tokens, line by line. Unlike a YAML parser it never gives up, so that
 * colours, help and completion work in the half-typed text for which they are needed.
 */
public final class Outline {
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private Place place = new Place(null, "", -1, Place.Form.BLOCK);
  private boolean valueOpen;
  private boolean literal;

  private Outline(String text) {
    this.text = text;
  }

  public static List<Token> of(String text) {
    Outline outline = new Outline(text);
    for (int start = 0; start < text.length(); ) {
      int end = Lines.end(text, start);
      outline.line(start, end);
      start = end + 1;
    }
    return outline.tokens;
  }

  private void line(int start, int end) {
    int at = skipSpaces(start, end);
    if (at == end) {
      return;
    }
    if (valueOpen && at - start > place.column && (literal || text.charAt(at) != '#')) {
      add(Token.Kind.VALUE, at, end);
      return;
    }
    if (text.charAt(at) != '#') {
      valueOpen = false;
      closeBlocks(at - start, isDash(at, end), "]}".indexOf(text.charAt(at)) >= 0);
    }
    while (at < end) {
      at = skipSpaces(word(at, at - start, end), end);
    }
  }

  // A bracket that was never closed ends with the block that holds it.
  private void closeBlocks(int column, boolean dash, boolean closing) {
    Place block = place;
    while (block.inFlow() && block.parent != null) {
      block = block.parent;
    }
    if (place.inFlow() && !dash && (column > block.column || closing)) {
      return;
    }
    while (block.parent != null
        && (block.column > column
            || (block.column == column && (!dash || block.key.equals(Place.ITEM))))) {
      block = block.parent;
    }
    place = block;
  }

  private int word(int at, int column, int end) {
    char first = text.charAt(at);
    if (first == '#') {
      return add(Token.Kind.COMMENT, at, end);
    }
    if (!place.inFlow() && isDash(at, end)) {
      place = new Place(place, Place.ITEM, column, Place.Form.BLOCK);
    } else if (first == '[' || first == '{') {
      place = new Place(place, first == '[' ? Place.ITEM : "", column, Place.Form.BRACKET);
    } else if (place.inFlow() && ",]}".indexOf(first) >= 0) {
      close(Place.Form.FLOW_KEY);
      if (first != ',') {
        close(Place.Form.BRACKET);
      }
    } else {
      return scalar(at, column, end);
    }
    return add(Token.Kind.PUNCTUATION, at, at + 1);
  }

  private int scalar(int at, int column, int end) {
    char first = text.charAt(at);
    boolean quoted = first == '"' || first == '\'';
    int stop = quoted ? quotedEnd(at, end) : plainEnd(at, end);
    if (!valueOpen && isColon(stop, end)) {
      String key = quoted ? text.substring(at + 1, stop - 1) : text.substring(at, stop);
      place =
          new Place(place, key, column, place.inFlow() ? Place.Form.FLOW_KEY : Place.Form.BLOCK);
      add(Token.Kind.KEY, at, stop);
      return add(Token.Kind.PUNCTUATION, stop, stop + 1);
    }
    if (first == '&' && text.indexOf(' ', at, stop) < 0) {
      return add(Token.Kind.PUNCTUATION, at, stop);
    }
    literal = first == '|' || first == '>';
    // A word alone on its line is more likely a key being typed than the start of a long value.
    valueOpen = !place.inFlow() && !text.substring(at - column, at).isBlank();
    return add(literal ? Token.Kind.PUNCTUATION : Token.Kind.VALUE, at, stop);
  }

  private int plainEnd(int at, int end) {
    int stop = at + 1;
    while (stop < end
        && !isColon(stop, end)
        && !text.startsWith(" #", stop)
        && !(place.inFlow() && ",]}".indexOf(text.charAt(stop)) >= 0)) {
      stop++;
    }
    return stop;
  }

  private int quotedEnd(int at, int end) {
    char quote = text.charAt(at);
    for (int next = at + 1; next < end; next++) {
      if (quote == '"' ? text.charAt(next) == '\\' : text.startsWith("''", next)) {
        next++;
      } else if (text.charAt(next) == quote) {
        return next + 1;
      }
    }
    return end;
  }

  private void close(Place.Form form) {
    if (place.form == form && place.parent != null) {
      place = place.parent;
    }
  }

  private boolean isDash(int at, int end) {
    return text.charAt(at) == '-' && (at + 1 == end || text.charAt(at + 1) == ' ');
  }

  private boolean isColon(int at, int end) {
    return at < end && text.charAt(at) == ':' && (at + 1 == end || text.charAt(at + 1) == ' ');
  }

  private int skipSpaces(int from, int end) {
    int at = from;
    while (at < end && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private int add(Token.Kind kind, int start, int end) {
    tokens.add(new Token(kind, start, end, place));
    return end;
  }
}
