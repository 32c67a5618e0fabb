package dev.assay.engine.draft;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.profile.ColumnProfile;
import dev.assay.engine.profile.Hunch;
import dev.assay.engine.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A change to the contract that a column's profile suggests.
 *
 * @param effect what it would do to the rows, in words
 * @param rows how many rows it would quarantine, change or find repeated
 */
public record Suggestion(String label, String effect, long rows, Function<Edits, Snippet> edit) {
  private static final int HOLDING_PERCENT = 80;

  /** Those that the stage does not have yet. */
  public static List<Suggestion> of(Stage stage, ColumnProfile column) {
    Set<String> taken =
        Stream.concat(
                stage.rules().stream().map(Rule::label),
                stage.datasetRules().stream().map(DatasetRule::label))
            .map(label -> label.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    String name = column.name();
    List<Suggestion> suggestions = new ArrayList<>();
    for (Hunch hunch : Hunch.about(column, HOLDING_PERCENT)) {
      if (suffixes(hunch).stream()
          .noneMatch(suffix -> taken.contains(name.toLowerCase(Locale.ROOT) + suffix))) {
        suggestions.add(of(name, hunch));
      }
    }
    if (column.padded() > 0) {
      suggestions.add(
          new Suggestion(
              "Trim spaces",
              "changes " + rows(column.padded()),
              column.padded(),
              edits -> edits.trim(name)));
    }
    return suggestions;
  }

  /** A rule that quarantines the rows with this value. */
  public static Function<Edits, Snippet> refusing(String column, String value) {
    String stem =
        (column + "_not_" + value)
            .toLowerCase(Locale.ROOT)
            .replace("-", "minus_")
            .replaceAll("[^\\p{L}\\p{N}]+", "_");
    return edits ->
        edits.rowRule(
            Piece.inline("name", stem.substring(0, Math.min(stem.length(), 60)))
                .and("sql", otherThan(column, value)));
  }

  /** A step that leaves out the rows with this value. */
  public static Function<Edits, Snippet> filtering(String column, String value) {
    return edits ->
        edits.step(Piece.inline().and("filter", Piece.inline("sql", otherThan(column, value))));
  }

  /** A step that replaces this value by one that the user types. */
  public static Function<Edits, Snippet> replacing(String column, String value) {
    Piece.Pairs mapping =
        Piece.inline().and(value, new Piece.Text("'" + Snippet.blank("new value") + "'"));
    return edits ->
        edits.step(
            Piece.inline()
                .and("map_values", Piece.inline("field", column).and("mapping", mapping)));
  }

  /** A step, such as {@code lower}, that takes just a list of columns. */
  public static Function<Edits, Snippet> step(String kind, String column) {
    return edits -> edits.step(Piece.inline().and(kind, Piece.list(List.of(column))));
  }

  static Piece.Pairs rule(String column, Hunch hunch) {
    Piece.Pairs field = Piece.inline("field", column);
    return switch (hunch.claim()) {
      case KEY -> Piece.inline("unique", column);
      case REQUIRED -> Piece.inline("not_null", column);
      case ONE_OF -> lenient("accepted_values", field.and("values", Piece.list(hunch.values())));
      case NOT_NEGATIVE -> lenient("range", field.and("min", "0"));
      case ADDRESS, SHAPE ->
          lenient("regex_match", field.and("pattern", hunch.values().getFirst()));
    };
  }

  private static String otherThan(String column, String value) {
    return Quoting.column(column) + " IS DISTINCT FROM " + Sql.text(value);
  }

  private static Piece.Pairs lenient(String kind, Piece.Pairs settings) {
    return Piece.inline().and(kind, settings).and("allow_null", "true");
  }

  private static Suggestion of(String column, Hunch hunch) {
    String label =
        switch (hunch.claim()) {
          case KEY -> "Must be unique";
          case REQUIRED -> "Require a value";
          case ONE_OF -> "Only " + String.join(", ", hunch.values());
          case NOT_NEGATIVE -> "Not below 0";
          case ADDRESS -> "Must be an e-mail address";
          case SHAPE -> "Must look like " + hunch.values().getLast();
        };
    Piece rule = rule(column, hunch);
    return hunch.claim() == Hunch.Claim.KEY
        ? new Suggestion(
            label,
            "finds " + rows(hunch.odd()) + " too many",
            hunch.odd(),
            edits -> edits.datasetRule(rule))
        : new Suggestion(
            label, "quarantines " + rows(hunch.odd()), hunch.odd(), edits -> edits.rowRule(rule));
  }

  private static List<String> suffixes(Hunch hunch) {
    return switch (hunch.claim()) {
      case KEY -> List.of("_unique");
      case REQUIRED -> List.of("_required", "_not_null");
      case ONE_OF -> List.of("_accepted_values");
      case NOT_NEGATIVE -> List.of("_range");
      case ADDRESS, SHAPE -> List.of("_regex_match", "_accepted_values");
    };
  }

  private static String rows(long count) {
    return Numerals.count(count, "row");
  }
}
