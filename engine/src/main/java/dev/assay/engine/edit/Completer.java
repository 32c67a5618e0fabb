package dev.assay.engine.edit;

import static java.util.stream.Collectors.toSet;

import dev.assay.engine.rules.NodeTests;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Works out what could be typed at the caret: keys, their values, columns and SQL. */
public final class Completer {
  private static final List<String> TYPES =
      List.of(
          "string",
          "integer",
          "float",
          "decimal(18,2)",
          "boolean",
          "date",
          "timestamp",
          "timestamp_tz");

  private final String text;
  private final int start;
  private final int caret;
  private final List<Column> columns;
  private final List<Completion> found = new ArrayList<>();

  private Completer(String text, int caret, List<Column> columns) {
    this.text = text;
    this.caret = caret;
    this.columns = columns;
    start = wordStart(text, caret);
  }

  /** Those that start with the word before the caret come first, then those that hold it. */
  public static List<Completion> at(String text, int caret, List<Column> columns) {
    Completer completer = new Completer(text, caret, columns);
    completer.collect();
    String typed = text.substring(completer.start, caret).toLowerCase(Locale.ROOT);
    ToIntFunction<Completion> position =
        offer -> offer.label().toLowerCase(Locale.ROOT).indexOf(typed);
    return completer.found.stream()
        .filter(
            offer ->
                position.applyAsInt(offer) == 0
                    || (typed.length() > 1 && position.applyAsInt(offer) > 0))
        .sorted(Comparator.comparing(offer -> position.applyAsInt(offer) > 0))
        .toList();
  }

  static String wordAround(String text, int offset) {
    return text.substring(wordStart(text, offset), wordEnd(text, offset));
  }

  // A letter put in at the caret makes a token there, even on an empty line.
  private void collect() {
    String probe = TextEdit.insert(caret, "x").applyTo(text);
    List<Token> tokens = Outline.of(probe);
    int index = 0;
    while (index < tokens.size() && !tokens.get(index).contains(caret)) {
      index++;
    }
    if (index == tokens.size()) {
      return;
    }
    Token token = tokens.get(index);
    Place place = token.place();
    Vocabulary.Spot spot = Vocabulary.at(place);
    NodeNames names = new NodeNames(probe, tokens);
    boolean afterKey = index > 1 && isKeyOnThisLine(tokens.get(index - 2), token, probe);
    if (token.kind() == Token.Kind.KEY && place.parent != null) {
      keysOf(Vocabulary.at(place.parent).shape())
          .forEach(key -> offer(key.name(), "key", key.help(), key.name()));
    } else if (token.kind() == Token.Kind.VALUE) {
      if (!afterKey && token.start() == start) {
        entries(spot, place, tokens);
      }
      if (spot.scalar() == Shape.Value.SQL) {
        sql(probe.substring(token.start(), start), names.tablesAt(place));
      } else if (start - token.start() <= 1 && (afterKey || found.isEmpty())) {
        values(spot, place, names, start > token.start());
      }
    }
  }

  private static boolean isKeyOnThisLine(Token key, Token value, String probe) {
    return key.kind() == Token.Kind.KEY
        && key.place().equals(value.place())
        && Lines.end(probe, key.end()) > value.start();
  }

  private void entries(Vocabulary.Spot spot, Place place, List<Token> tokens) {
    Set<String> written =
        tokens.stream()
            .filter(token -> token.kind() == Token.Kind.KEY && place.equals(token.place().parent))
            .map(token -> token.place().key())
            .collect(toSet());
    boolean needsDash =
        spot.shape() instanceof Shape.Many
            && !place.inFlow()
            && (spot.key() == null || Vocabulary.example(spot.key()).isEmpty());
    String dash = needsDash ? "- " : "";
    int column = Lines.column(text, start) + dash.length();
    List<Key> keys = keysOf(spot.shape());
    if (written.isEmpty() && !place.inFlow() && spot.key() != null) {
      wholeEntries(spot.key(), dash, column);
    }
    boolean kindChosen = keys.stream().anyMatch(key -> written.contains(key.name()) && isKind(key));
    keys.stream()
        .filter(key -> written.stream().noneMatch(key::answersTo) && !(kindChosen && isKind(key)))
        .sorted(Comparator.comparingInt(Completer::rank))
        .forEach(
            key ->
                offer(
                    key.name(),
                    key.use() == Key.Use.REQUIRED
                        ? "required"
                        : Vocabulary.example(key).isPresent() ? "snippet" : "key",
                    key.help(),
                    dash + Templates.key(key, column, place.inFlow())));
  }

  private void wholeEntries(Key list, String dash, int column) {
    if (list.shape() instanceof Shape.Many many && many.item().equals(NodeTests.TEST)) {
      NodeTests.EXAMPLES.forEach(
          (type, example) ->
              offer(
                  type,
                  "snippet",
                  "A test, as in " + example + ".",
                  dash + Templates.nodeTest(type, example).flow()));
    }
    switch (list.name()) {
      case "nodes" ->
          offer(
              "node",
              "snippet",
              "Reads some files, and adds their rows to a table.",
              dash + Templates.node().block(column));
      case "row_rules", "rules" ->
          offer(
              "rule",
              "snippet",
              "A named condition in SQL that each row must meet.",
              dash + Templates.sqlRule("my_rule", "true").block(column));
      case "fields" ->
          offer("field", "snippet", "A column with its type.", dash + Templates.field().flow());
      default -> {}
    }
  }

  private static boolean isKind(Key key) {
    return key.name().equals("sql") || Vocabulary.example(key).isPresent();
  }

  private static int rank(Key key) {
    return key.use() == Key.Use.REQUIRED ? 0 : isKind(key) ? 1 : key.use() == Key.Use.NOTE ? 3 : 2;
  }

  private static List<Key> keysOf(Shape shape) {
    return switch (shape) {
      case Shape.Block block ->
          block.keys().stream().filter(key -> key.use() != Key.Use.REFUSED).toList();
      case Shape.Many many -> keysOf(many.item());
      case Shape.Named _, Shape.Value _, Shape.Choice _, Shape.Anything _ -> List.of();
    };
  }

  private void values(Vocabulary.Spot spot, Place place, NodeNames names, boolean quoted) {
    String help = spot.key() == null ? "" : spot.key().help();
    UnaryOperator<String> written = quoted ? value -> value : Quoting::yaml;
    Shape shape = spot.scalar();
    boolean fieldName = String.join(" ", place.path()).endsWith("fields - name");
    if (shape == Shape.Value.COLUMN || fieldName) {
      columns.forEach(
          column -> offer(column.name(), column.type(), "", written.apply(column.name())));
    }
    names.valuesAt(place).forEach(name -> offer(name, "name", help, written.apply(name)));
    List<String> words =
        switch (shape) {
          case Shape.Choice choice -> choice.words();
          case Shape.Value.FLAG -> List.of("true", "false");
          case Shape.Value.TYPE -> TYPES;
          default -> List.of();
        };
    words.forEach(word -> offer(word, "value", help, written.apply(word)));
  }

  private void sql(String before, List<String> tables) {
    char quote = before.isEmpty() ? ' ' : before.charAt(0);
    String inner = quote == '\'' ? before.substring(1).replace("''", "'") : before;
    if (inner.chars().filter(letter -> letter == '\'').count() % 2 == 1) {
      return;
    }
    UnaryOperator<String> escaped =
        sql ->
            quote == '\'' ? sql.replace("'", "''") : quote == '"' ? sql.replace("\"", "\\\"") : sql;
    for (Column column : columns) {
      String name = escaped.apply(Quoting.column(column.name()));
      // YAML would take a quote at the start of the value for its own.
      offer(
          column.name(),
          column.type(),
          "",
          before.isEmpty() && name.startsWith("\"") ? "(" + name + ")" : name);
    }
    tables.forEach(table -> offer(table, "table", "", escaped.apply(Quoting.column(table))));
    SqlWords.ALL.forEach(
        word -> offer(word.name(), "SQL", word.help(), escaped.apply(Templates.sql(word))));
  }

  private void offer(String label, String kind, String help, String template) {
    found.add(
        new Completion(
            label, kind, help, Snippet.of(new TextEdit(start, wordEnd(text, caret), template))));
  }

  private static int wordStart(String text, int offset) {
    int start = offset;
    while (start > 0 && isLetter(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static int wordEnd(String text, int offset) {
    int end = offset;
    while (end < text.length() && isLetter(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isLetter(char letter) {
    return Character.isLetterOrDigit(letter) || letter == '_';
  }
}
