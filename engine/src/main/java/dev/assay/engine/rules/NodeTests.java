package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.DURATION;
import static dev.assay.engine.shape.Shape.Value.NUMBER;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.DatasetRule.Subject;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells the {@code contracts} and {@code validation} of a pipeline file's node as rules. */
public final class NodeTests {
  private static final Map<String, List<String>> SETTINGS_BY_TYPE =
      Map.of(
          "not_null", List.of("columns"),
          "unique", List.of("columns"),
          "accepted_values", List.of("columns", "values", "allow_null"),
          "range", List.of("columns", "min", "max", "allow_null"),
          "regex_match", List.of("columns", "pattern", "allow_null"),
          "custom_sql", List.of("condition", "threshold", "allow_null"),
          "row_count", List.of("min", "max"),
          "volume_drop", List.of("threshold", "lookback_days"),
          "freshness", List.of("columns", "max_age"));

  /** The usual settings of each type, in the order of the types' names. */
  public static final Map<String, String> EXAMPLES =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  "not_null",
                  "{columns: [id]}",
                  "unique",
                  "{columns: [id]}",
                  "accepted_values",
                  "{column: plan, values: [free, basic]}",
                  "range",
                  "{column: amount, min: 0}",
                  "regex_match",
                  "{column: email, pattern: '@'}",
                  "custom_sql",
                  "{condition: closed >= day}",
                  "row_count",
                  "{min: 1}",
                  "volume_drop",
                  "{threshold: 0.5, lookback_days: 7}",
                  "freshness",
                  "{column: day, max_age: 24h}")));

  private static final List<Key> SETTINGS =
      List.of(
          Key.optional("columns", Shape.COLUMNS, "The columns to check.").alias("column"),
          Key.optional("values", Shape.TEXTS, "For accepted_values: those that pass."),
          Key.optional("min", TEXT, "For range and row_count: the least that passes."),
          Key.optional("max", TEXT, "For range and row_count: the greatest that passes."),
          Key.optional("pattern", TEXT, "For regex_match: the expression, best in single quotes."),
          Key.optional("condition", SQL, "For custom_sql: what each row must meet."),
          Key.optional(
              "threshold",
              NUMBER,
              "From 0 to 1: the share of rows that may fail custom_sql (0), or by which the count may fall in volume_drop (0.5)."),
          Key.optional("lookback_days", COUNT, "For volume_drop: the days whose runs are averaged.")
              .orElse("7"),
          Key.optional("max_age", DURATION, "For freshness: how old the newest row may be."),
          Key.flag("allow_null", false, "Lets a row pass whose value is empty."));

  public static final Shape.Block TEST =
      Shape.block(
              Key.required(
                  "type",
                  new Shape.Choice(
                      List.copyOf(EXAMPLES.keySet()), List.of("schema", "distribution")),
                  "What is checked."),
              Key.optional("name", TEXT, "Its name, in counts and in a quarantined row's reasons."),
              Key.optional(
                      "on_fail",
                      Shape.choice("fail", "warn", "quarantine"),
                      "Stops the run before the table is written, only reports, or sets the failing rows aside.")
                  .orElse("fail"),
              Key.note("description", "What the test is for."))
          .and(SETTINGS);

  private final Consumer<Diagnostic> problems;
  private final List<Rule> rules = new ArrayList<>();
  private final List<DatasetRule> datasetRules = new ArrayList<>();
  private final Map<String, BigDecimal> tolerances = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  public NodeTests(Consumer<Diagnostic> problems) {
    this.problems = problems;
  }

  /**
   * When a test acts. {@code phase} is null where the node has no steps to come before or after.
   */
  public record Moment(boolean onInput, @Nullable Phase phase, boolean onlyWarns) {}

  /** A wrong test is reported, and shows as "cannot evaluate". */
  public void add(Settings written, Moment moment) {
    try {
      if (written.isValid() && written.has("type")) {
        new Entry(written, moment).spell();
        return;
      }
    } catch (Failure failure) {
      problems.accept(failure.diagnostic());
    }
    String name = requireNonNullElse(written.optional("name"), RuleList.nameless(written));
    rules.add(RowRules.LIST.broken().apply(Label.error(name, Label.CORRECTNESS, written.span())));
  }

  /** A measure that no test spells. */
  public void add(Label label, Subject subject, String operator, BigDecimal limit) {
    datasetRules.add(
        new DatasetRule(
            label,
            subject,
            SqlText.at(label.span()),
            Bounds.NONE.and(operator, Optional.of(limit))));
  }

  public List<Rule> rules() {
    return List.copyOf(rules);
  }

  public List<DatasetRule> datasetRules() {
    return List.copyOf(datasetRules);
  }

  /** By rule, the share of rows that may fail it before the run stops. */
  public Map<String, BigDecimal> tolerances() {
    return Map.copyOf(tolerances);
  }

  /** A number from 0 to 1. */
  public static Optional<BigDecimal> share(Settings written, String key) {
    Optional<BigDecimal> share = written.number(key);
    if (share
        .filter(number -> number.signum() < 0 || number.compareTo(BigDecimal.ONE) > 0)
        .isPresent()) {
      throw Failure.contract("Write a share from 0 to 1, as in 0.05 for 5%.", written.spanOf(key));
    }
    return share;
  }

  private final class Entry {
    private final Settings test;
    private final Moment moment;
    private final String type;
    private final String onFail;
    private final SqlText sql;

    Entry(Settings test, Moment moment) {
      this.test = test;
      this.moment = moment;
      type = test.word("type");
      onFail =
          moment.onlyWarns && test.word("on_fail").equals("fail") ? "warn" : test.word("on_fail");
      sql = SqlText.at(test.span());
    }

    void spell() {
      for (Key key : SETTINGS) {
        if (test.has(key.name())
            && !requireNonNull(SETTINGS_BY_TYPE.get(type)).contains(key.name())) {
          throw Failure.contract(
              "A test of type " + type + " takes no " + key.name() + ".", test.spanOf(key.name()));
        }
      }
      switch (type) {
        case "not_null" -> eachColumn(Label.COMPLETENESS, column -> RowRules.present(sql, column));
        case "accepted_values" ->
            eachColumn(Label.CORRECTNESS, column -> RowRules.oneOf(sql, column, test, "values"));
        case "range" ->
            eachColumn(Label.CORRECTNESS, column -> RowRules.within(sql, column, test, true));
        case "regex_match" ->
            eachColumn(Label.CORRECTNESS, column -> RowRules.matches(column, test));
        case "unique" -> unique();
        case "custom_sql" ->
            row(name("custom_sql"), Label.CORRECTNESS, SqlText.of(test.required("condition")));
        case "row_count" -> rowCount();
        case "volume_drop" -> volumeDrop();
        default -> freshness();
      }
    }

    private void eachColumn(String category, Function<Scalar, SqlText> condition) {
      List<Scalar> columns = columns();
      for (Scalar column : columns) {
        row(
            test.has("name") && columns.size() > 1
                ? test.text("name") + "_" + column.text()
                : name(column.text() + "_" + type),
            category,
            condition.apply(column));
      }
    }

    // As a rule over rows it shows which they are, and can quarantine them.
    private void unique() {
      row(
          name(columns().stream().map(Scalar::text).collect(joining("_", "", "_unique"))),
          "uniqueness",
          sql.sql("count(*) OVER (PARTITION BY ")
              .each(columns(), ", ", SqlText::name)
              .sql(") = 1 OR ")
              .each(columns(), " OR ", (text, column) -> text.name(column).sql(" IS NULL")));
    }

    private void row(String name, String category, SqlText condition) {
      BigDecimal tolerance = share(test, "threshold").orElse(BigDecimal.ZERO);
      boolean stops = onFail.equals("fail");
      if (stops) {
        tolerances.put(name, tolerance);
      }
      // Rows that are tolerated go on.
      boolean keeps = onFail.equals("warn") || (stops && tolerance.signum() > 0);
      rules.add(
          new Rule(
              new Label(name, category, keeps ? Severity.WARNING : Severity.ERROR, test.span()),
              condition,
              moment.phase,
              test.flag("allow_null"),
              null));
    }

    private void rowCount() {
      for (String bound : List.of("min", "max")) {
        if (test.has(bound) && test.number(bound).isEmpty()) {
          throw Failure.contract("\"" + bound + "\" takes a number.", test.spanOf(bound));
        }
      }
      datasetRules.add(
          new DatasetRule(
              measure(),
              moment.onInput ? Subject.SOURCE_COUNT : Subject.GOOD_ROWS,
              sql.sql("count(*)"),
              DatasetRules.inclusive(test)));
    }

    private void volumeDrop() {
      long days = Math.min(test.number("lookback_days").orElseThrow().longValue(), 1_000_000);
      datasetRules.add(
          new DatasetRule(
              measure(),
              Subject.SOURCE_COUNT,
              sql,
              Bounds.NONE,
              new DatasetRule.Drop(
                  share(test, "threshold").orElse(new BigDecimal("0.5")), Duration.ofDays(days))));
    }

    private void freshness() {
      if (columns().size() > 1) {
        throw Failure.contract("freshness takes one column.", test.spanOf("columns"));
      }
      datasetRules.add(
          new DatasetRule(
              measure(),
              moment.onInput ? Subject.TYPED_ROWS : Subject.GOOD_ROWS,
              ServiceLevels.ageInHours(sql, columns().getFirst()),
              ServiceLevels.atMost(test, "max_age")));
    }

    private Label measure() {
      if (onFail.equals("quarantine")) {
        throw Failure.contract(
            type + " judges no single row, so it can only fail or warn.", test.spanOf("on_fail"));
      }
      Severity severity = onFail.equals("warn") ? Severity.WARNING : Severity.ERROR;
      return new Label(name(type), Label.COMPLETENESS, severity, test.span());
    }

    private List<Scalar> columns() {
      if (test.list("columns").isEmpty()) {
        throw test.missing("columns");
      }
      return test.list("columns");
    }

    /** The same test may stand before the steps and after them. */
    private String name(String generated) {
      String name = generated;
      for (int number = 2; !test.has("name") && !names.add(name); number++) {
        name = generated + "_" + number;
      }
      return requireNonNullElse(test.optional("name"), name);
    }
  }
}
