package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.NUMBER;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Scalars;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * An entry of a list of rules. Its name, category and severity may stand inside the shorthand or
 * beside it.
 *
 * @param own the shorthand's settings, or the entry itself where it has none
 */
public record Written(Settings entry, Settings own) {
  static final List<Key> LABELS =
      List.of(
          Key.optional(
              "name", TEXT, "The rule's name, in counts and in a quarantined row's reasons."),
          Key.optional("category", TEXT, "A word to group rules by."),
          Key.optional(
                  "severity",
                  Shape.choice("error", "warning", "warn", "info"),
                  "An error stops the row or the run; the others are only counted.")
              .orElse("error"),
          Key.note("description", "What the rule is for."));

  static final List<Key> ROW_OPTIONS =
      List.of(
          Key.optional(
              "phase",
              Shape.choice("pre", "post"),
              "Before or after the post steps; by default as soon as its columns exist."),
          Key.flag(
              "allow_null",
              false,
              "Lets a row pass when an empty value leaves the rule undecided."));

  static final List<Key> BOUNDS =
      List.of(
          Key.optional(
              "must_be_between",
              new Shape.Many(NUMBER),
              "The least and the greatest value that sql may give."),
          Key.optional("must_be_less_than", NUMBER, "sql must give less than this."),
          Key.optional("must_be_greater_than", NUMBER, "sql must give more than this."));

  Label label(String name, String category) {
    String severity = setting("severity").word("severity");
    return new Label(
        requireNonNullElse(setting("name").optional("name"), name),
        requireNonNullElse(setting("category").optional("category"), category),
        severity.startsWith("warn")
            ? Severity.WARNING
            : severity.equals("info") ? Severity.INFO : Severity.ERROR,
        entry.span());
  }

  Rule rule(Label label, SqlText sql) {
    Phase phase = setting("phase").scalar("phase").map(word -> Phase.of(word.text())).orElse(null);
    return new Rule(label, sql, phase, setting("allow_null").flag("allow_null"), null);
  }

  /** The one rule of a shorthand about one column. */
  List<Rule> about(Scalar column, String suffix, String category, SqlText sql) {
    return List.of(rule(label(column.text() + suffix, category), sql));
  }

  SqlText sql() {
    return SqlText.at(own.span());
  }

  Bounds bounds() {
    List<Optional<BigDecimal>> between =
        entry.texts("must_be_between").stream().map(Scalars::number).toList();
    if (entry.has("must_be_between") && between.size() != 2) {
      throw Failure.contract(
          "must_be_between takes two numbers, as in [0, 100].", entry.spanOf("must_be_between"));
    }
    Bounds range =
        between.isEmpty()
            ? Bounds.NONE
            : Bounds.NONE.and(">=", between.getFirst()).and("<=", between.getLast());
    return range
        .and(">", entry.number("must_be_greater_than"))
        .and("<", entry.number("must_be_less_than"));
  }

  private Settings setting(String key) {
    return own.has(key) ? own : entry;
  }
}
