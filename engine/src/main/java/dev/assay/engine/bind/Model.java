package dev.assay.engine.bind;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Policy;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Holds a frame's columns against the stage's declared fields. */
final class Model {
  private final Stage stage;
  private final Frame frame;
  private final Consumer<Failure> problems;

  /** Declared fields that no column has matched yet. */
  private final Set<Field> absent;

  private final Set<String> undeclared = new HashSet<>();

  Model(Stage stage, Frame frame, Consumer<Failure> problems) {
    this.stage = stage;
    this.frame = frame;
    this.problems = problems;
    absent = new LinkedHashSet<>(stage.fields());
  }

  /** Tells each column which field it is, or will be after the renames among the steps to come. */
  void declare(List<Step> coming) {
    frame.setColumns(frame.table().map(slot -> declared(slot, coming)).columns());
  }

  private Slot declared(Slot slot, List<Step> coming) {
    String name = slot.name();
    for (Step step : coming) {
      name = step.renames().getOrDefault(name.toLowerCase(Locale.ROOT), name);
    }
    return stage.field(name).map(slot::declaredAs).orElse(slot);
  }

  /**
   * Converts the declared columns that exist. {@code first} is for the types step before the split.
   */
  void convert(boolean first) {
    declare(List.of());
    List<Slot> columns = new ArrayList<>();
    for (Slot slot : frame.table().columns()) {
      Field field = slot.field();
      if (field == null || !slot.isCalled(field.name())) {
        columns.add(slot);
        continue;
      }
      boolean isNew = absent.remove(field);
      // A float that arrives as one is read too, for it may be NaN.
      boolean converts = isNew ? !slot.arrivedMasked() : slot.pending().isPresent();
      Term typed = converts ? frame.read(slot, field.reading()) : slot.term();
      if (isNew && typed.equals(slot.term()) && !typed.isText()) {
        // Listed though it cannot fail, so that a stage has the same rules whatever its source's
        // types.
        frame.expectType(
            slot, field.reading(), Term.nothing(Sql.TEXT), Rows.none(frame.table().space()));
      }
      columns.add(slot.holding(typed).named(field.name()));
    }
    frame.setColumns(columns);
    if (first) {
      applyPolicy();
    }
  }

  /** Has every declared column read anew, as a script may have put anything into it. */
  void distrust() {
    stage.fields().stream()
        .filter(field -> frame.table().find(field.name()).isPresent())
        .forEach(absent::add);
  }

  /** Adds the fields that nothing gave a column, once nothing else could. */
  void complete() {
    for (Field field : List.copyOf(absent)) {
      if (field.required()) {
        problems.accept(
            Failure.contract(missing(field), field.span())
                .forWantOf(Missing.Kind.REQUIRED_FIELD, field.name()));
      } else if (stage.policy().strictSchema()) {
        problems.accept(
            Failure.data(
                    "The schema is strict, and the source has no column \"" + field.name() + "\".",
                    field.span())
                .forWantOf(Missing.Kind.COLUMN, field.name()));
      }
      addEmpty(field);
    }
  }

  /**
   * Adds the optional fields that have no column and that a step names. Says whether there were
   * any.
   */
  boolean addEmptyNamedIn(String stepText) {
    List<Field> named =
        absent.stream()
            .filter(field -> !field.required() && frame.table().find(field.name()).isEmpty())
            .filter(
                field ->
                    stepText
                        .toLowerCase(Locale.ROOT)
                        .contains(field.name().toLowerCase(Locale.ROOT)))
            .toList();
    named.forEach(field -> frame.put(empty(field)));
    return !named.isEmpty();
  }

  /** The shape of a source that has no header at all. */
  void addAllEmpty() {
    List.copyOf(absent).forEach(this::addEmpty);
  }

  /**
   * Drops the source's undeclared columns where the policy does not allow them. Post steps could
   * still use them.
   */
  void dropUndeclared() {
    frame.setColumns(
        frame
            .table()
            .without(slot -> slot.field() == null && undeclared.contains(slot.name()))
            .columns());
  }

  private void addEmpty(Field field) {
    absent.remove(field);
    frame.put(empty(field));
  }

  private static Slot empty(Field field) {
    return Slot.read(field.name(), Term.nothing(field.reading().type().sql()), false)
        .declaredAs(field);
  }

  private String missing(Field field) {
    List<String> candidates = frame.table().without(slot -> slot.field() != null).names();
    return "The required field \"%s\" has no column.".formatted(field.name())
        + Nearest.to(field.name(), candidates)
            .map(name -> " The nearest is \"" + name + "\": rename it, or change the field's name.")
            .orElse("");
  }

  private void applyPolicy() {
    Policy policy = stage.policy();
    List<Slot> unknown =
        frame
            .table()
            .without(slot -> slot.field() != null || stage.lineage().covers(slot.name()))
            .columns();
    if (unknown.isEmpty() || stage.fields().isEmpty()) {
      return;
    }
    String names = unknown.stream().map(slot -> Sql.name(slot.name())).collect(joining(", "));
    if (policy.unknownFields() != Policy.UnknownFields.ALLOW) {
      unknown.forEach(slot -> undeclared.add(slot.name()));
    } else if (policy.strictSchema()) {
      problems.accept(
          Failure.data(
              "The schema is strict, and the model does not declare " + names + ".",
              policy.schemaSpan()));
    }
    if (policy.unknownFields() == Policy.UnknownFields.QUARANTINE) {
      List<Term> terms = unknown.stream().map(Slot::term).toList();
      Term filled =
          Term.of(
              Sql.BOOLEAN,
              terms.stream()
                  .map(term -> term + " IS NOT NULL")
                  .collect(joining(", ", "list_contains([", "], true)")),
              terms);
      Label label = Label.error("unknown_fields", Label.SCHEMA, policy.schemaSpan());
      frame.expect(
          new Check(
              label,
              "no value in " + names,
              frame.table(),
              Rows.where(frame.table().space(), filled, label.span()),
              unknown,
              null));
    }
  }
}
