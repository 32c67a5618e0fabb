package dev.assay.engine.stored;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Active entries of a quarantine as the rows of a stage, which they enter where they were stopped.
 *
 * @param stage the part of the stage that they have yet to pass
 * @param post whether they had passed the post steps
 * @param unreadable the values that still cannot be read
 * @param left active entries that only reading their source again can bring out
 */
public record Recheck(
    Stage stage, boolean post, Table rows, List<Check.Original> unreadable, Rows left) {
  /** These steps do not calculate, so an unreadable value has misled none of them. */
  private static final Set<String> PLAIN =
      Set.of(
          "rename",
          "select",
          "drop",
          "trim",
          "lower",
          "upper",
          "map_values",
          "deduplicate",
          "deduplicate_by_latest");

  private static final Set<String> BOOKKEEPING =
      Set.of(
          Quarantine.ERRORS,
          Quarantine.CATEGORIES,
          Quarantine.RAW,
          Quarantine.STATE,
          Quarantine.REPROCESSED,
          Quarantine.STOPPED);

  public static Recheck of(Stage stage, Table stored, boolean post) {
    Span span = stage.span();
    if (stage.masks()) {
      throw Failure.contract(
          "The quarantine of "
              + stage.name()
              + " holds masked values, which cannot be checked again. Run the stage with --rebuild.",
          span);
    }
    if (stored.find(Quarantine.STATE).isEmpty()) {
      throw Failure.data(
          "The quarantine of " + stage.name() + " holds other data than a quarantine.", span);
    }
    List<Check.Original> unreadable = new ArrayList<>();
    List<Slot> columns = new ArrayList<>();
    for (Slot slot : stored.without(slot -> BOOKKEEPING.contains(slot.name())).columns()) {
      Optional<Field> field = stage.field(slot.name());
      Slot column = field.map(slot::declaredAs).orElse(slot);
      Reading reading =
          field.map(Field::reading).or(() -> Retyping.readingOf(slot.term().type())).orElse(null);
      if (reading == null) {
        columns.add(column);
        continue;
      }
      Reread again = Reread.of(stored, slot, reading);
      columns.add(column.holding(again.value()));
      if (!again.value().isText()) {
        unreadable.add(new Check.Original(column, reading, again.unreadable()));
      }
    }
    Term file =
        stage.lineage().columns().stream()
            .filter(mark -> mark.content() == Lineage.Content.FILE)
            .flatMap(mark -> stored.find(mark.column()).stream())
            .map(Slot::term)
            .findFirst()
            .orElse(stored.file());
    Rows active = Quarantine.active(stored, span);
    Rows early = fit(stage, stored, false);
    Rows late = fit(stage, stored, true);
    return new Recheck(
        rest(stage, post),
        post,
        new Table(active.and(post ? late : early), columns, file),
        unreadable,
        active.minus(early).minus(late));
  }

  private static Rows fit(Stage stage, Table stored, boolean post) {
    Term stopped = stored.find(Quarantine.STOPPED).map(Slot::term).orElse(Term.nothing(Sql.TEXT));
    Term raw = stored.find(Quarantine.RAW).map(Slot::term).orElse(Term.nothing(Sql.TEXT));
    boolean plain = stage.steps(Phase.PRE).stream().map(Step::kind).allMatch(PLAIN::contains);
    String sql =
        stopped
            + (post ? " = " + Sql.text(Quarantine.POST) : " IS NULL")
            + (plain || post ? "" : " AND " + raw + " IS NULL");
    return Rows.where(stored.space(), Term.of(Sql.BOOLEAN, sql, stopped, raw), stage.span());
  }

  // A promise about the number or the age of rows is about a load, and no load happens.
  private static Stage rest(Stage stage, boolean post) {
    return stage.doing(
        post ? List.of() : stage.steps(Phase.POST),
        stage.rules().stream().filter(rule -> !post || rule.phase() != Phase.PRE).toList(),
        stage.datasetRules().stream()
            .filter(
                rule ->
                    rule.subject().isOfGoodRows()
                        && (rule.sql() == null || !rule.sql().text().equals("count(*)")))
            .toList());
  }

  /** Finds a row that a step would judge by the few entries, in place of all rows. */
  public List<Guard> guards(Flow flow) {
    String message =
        "This step works on rows together, so it cannot take the quarantined ones alone. Run the stage with --rebuild.";
    return flow.stops().stream()
        .filter(Stop::together)
        .map(stop -> Guard.noneOf(stop.before().rows(), message, stop.span()))
        .toList();
  }

  static Rows failedAgain(Flow flow) {
    Space space = flow.source().space();
    return Rows.any(
        space,
        flow.splits().stream()
            .map(split -> Origins.of(split.quarantined().rows(), space, flow.stage().span()))
            .toList());
  }
}
