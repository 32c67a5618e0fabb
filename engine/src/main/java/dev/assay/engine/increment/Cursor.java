package dev.assay.engine.increment;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Timeline;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.StoredType;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A source column by which rows are chosen, before any step acts.
 *
 * @param value comparable, and null where the column is empty or unreadable
 * @param typed whether its type is known; that of an undeclared column without values is not
 * @param conversions what reading it may fail on
 */
public record Cursor(Term value, boolean typed, List<Check.Original> conversions, Span span) {
  private static final int SAMPLE = 1000;

  /** The column as a point in time. */
  public static Cursor ofTime(Table table, Scalar name, Stage stage) {
    return of(table, name, stage, Timeline.TYPE, _ -> List.of());
  }

  /**
   * The column in the type that it was first read in.
   *
   * @param answer gives a query's values, where only the data can tell the type
   */
  public static Cursor of(
      Table table,
      Scalar name,
      Stage stage,
      @Nullable String firstType,
      Function<Query, List<String>> answer) {
    Slot column = find(table, name, stage, firstType != null);
    List<Check.Original> conversions = new ArrayList<>();
    Term declared =
        column
            .pending()
            .map(reading -> convert(column, reading, conversions))
            .orElse(column.term());
    Optional<FieldType> type =
        firstType != null
            ? FieldType.parse(firstType)
            : column.field() == null && declared.isText()
                ? detect(table, declared, name, answer)
                : Optional.of(comparable(declared.type()));
    Term value =
        convert(
            column.holding(declared),
            Reading.of(type.orElse(Timeline.READING.type())),
            conversions);
    return new Cursor(value, type.isPresent(), conversions, name.span());
  }

  /** The rows whose cursor cannot be judged. They are read, so as to be quarantined. */
  public Rows unreadable(Space space) {
    return Rows.any(
        space,
        conversions.stream().map(original -> Rows.filled(space, original.text(), span)).toList());
  }

  public Rows within(Table table, Window window) {
    return Rows.any(
        table.space(),
        List.of(Timeline.within(table, value, window, span), unreadable(table.space())));
  }

  private static Term convert(Slot column, Reading reading, List<Check.Original> conversions) {
    Term value = Conversion.convert(column.term(), reading);
    Conversion.unreadable(column.term(), value)
        .ifPresent(text -> conversions.add(new Check.Original(column, reading, text)));
    return value;
  }

  /** The contract may call the column as the source does, or as a rename will. */
  private static Slot find(Table table, Scalar name, Stage stage, boolean optional) {
    Optional<Slot> found =
        table
            .find(name.text())
            .or(
                () ->
                    table.columns().stream()
                        .filter(slot -> renamed(slot.name(), stage).equalsIgnoreCase(name.text()))
                        .findFirst());
    if (found.isEmpty()
        && (table.columns().isEmpty() || (optional && stage.field(name.text()).isPresent()))) {
      return Slot.read(name.text(), Term.nothing(Sql.TEXT), false);
    }
    Slot slot = found.orElseGet(() -> table.column(name));
    Slot column = stage.field(renamed(slot.name(), stage)).map(slot::declaredAs).orElse(slot);
    if (column.mask() != null || column.masked()) {
      throw Failure.contract(
          "Rows cannot be chosen by a masked column: its values would stand in the target's state.",
          name.span());
    }
    return column;
  }

  private static String renamed(String column, Stage stage) {
    String name = column;
    for (Step step : stage.steps(Phase.PRE)) {
      name = step.renames().getOrDefault(name.toLowerCase(Locale.ROOT), name);
    }
    return name;
  }

  private static FieldType comparable(String type) {
    return switch (StoredType.of(type).family()) {
      case DATE, TIMESTAMP, INSTANT -> Timeline.READING.type();
      case WHOLE -> FieldType.of(Kind.INTEGER);
      case FLOATING -> FieldType.of(Kind.FLOAT);
      case DECIMAL -> FieldType.parse(type).orElseThrow();
      case TEXT, JSON, JSON_LIST, NESTED, NOTHING, BYTES, OTHER -> FieldType.of(Kind.STRING);
    };
  }

  // As text, 9 would come after 10 and February before January, so text is never assumed.
  private static Optional<FieldType> detect(
      Table table, Term text, Scalar name, Function<Query, List<String>> answer) {
    List<Kind> kinds = List.of(Kind.INTEGER, Kind.FLOAT, Kind.TIMESTAMP);
    List<Term> terms =
        new ArrayList<>(
            kinds.stream()
                .map(kind -> Conversion.convert(text, Reading.of(FieldType.of(kind))))
                .toList());
    terms.add(text);
    String sql =
        "SELECT unnest([%s]) FROM (FROM r WHERE trim(%s) <> '' LIMIT %d)"
            .formatted(
                terms.stream().map(term -> "count(" + term + ")").collect(joining(", ")),
                text,
                SAMPLE);
    List<Long> counts =
        answer
            .apply(new Query(sql, List.of(Query.Input.of("r", table.rows(), terms)), name.span()))
            .stream()
            .map(Long::valueOf)
            .toList();
    if (counts.getLast() == 0) {
      return Optional.empty();
    }
    long best = Collections.max(counts.subList(0, kinds.size()));
    if (2 * best < counts.getLast()) {
      throw Failure.contract(
          "The values of "
              + name.text()
              + " are neither numbers nor times as Assay reads them. Declare its type, and its format, in the model.",
          name.span());
    }
    return Optional.of(FieldType.of(kinds.get(counts.indexOf(best))));
  }
}
