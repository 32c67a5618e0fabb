package dev.assay.engine.stored;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Capture;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Versioning;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Works out what a flow's good rows do to its target. */
public final class Strategy {
  private final Flow flow;
  private final Target target;
  private final Window window;
  private final Instant time;
  private final List<Guard> guards = new ArrayList<>();

  private Strategy(Flow flow, Target target, Window window, Instant time) {
    this.flow = flow;
    this.target = target;
    this.window = window;
    this.time = time;
  }

  /**
   * Blends the rows.
   *
   * @param old what the target holds, unless it is to be replaced
   * @param window the stored rows inside it are replaced, unless it is open
   */
  public static Blend blend(
      Flow flow, Target target, Optional<Table> old, Window window, Instant time) {
    return new Strategy(flow, target, window, time).blend(old);
  }

  /** An event's place in time: a number or a date by its type, and text as whichever it spells. */
  public static Term rank(Term value) {
    if (!value.isText()) {
      return value;
    }
    Term moment = Timeline.moment(value);
    Term whole = Conversion.convert(value, Reading.of(FieldType.of(FieldType.Kind.INTEGER)));
    return Term.of(
        Sql.BIGINT, "coalesce(epoch_us(%s), %s)".formatted(moment, whole), moment, whole);
  }

  /** What a strategy adds, and which of some stored rows that replaces. */
  record Change(Table batch, Function<Table, Rows> replaced, List<String> decisive) {}

  private Blend blend(Optional<Table> old) {
    Table incoming =
        target.delta()
            ? DeltaColumns.conformed(incoming(), old, target.span(), guards)
            : incoming();
    Optional<Table> adapted = old.map(table -> adapted(table, incoming, guards));
    Change change = change(incoming, adapted);
    Scalar day = window.isOpen() ? null : target.dateColumn();
    List<String> decisive = new ArrayList<>(change.decisive);
    if (day != null && incoming.find(day.text()).isPresent()) {
      adapted.ifPresent(table -> require(table, day, "replace days by"));
      decisive.add(day.text());
    }
    Function<Table, Blend.Edit> edit =
        stored -> {
          Table table = adapted(stored, incoming, new ArrayList<>());
          List<Rows> dropped = new ArrayList<>(List.of(change.replaced.apply(table)));
          Optional.ofNullable(day)
              .flatMap(column -> table.find(column.text()))
              .ifPresent(
                  slot -> dropped.add(Timeline.within(table, slot.term(), window, target.span())));
          Rows touched = Rows.any(table.space(), dropped);
          return Blend.Edit.of(stored, table, table.only(table.rows().minus(touched)), touched);
        };
    return new Blend(old, edit, change.batch, List.copyOf(guards), decisive, target.span());
  }

  private Change change(Table incoming, Optional<Table> old) {
    if (!target.isKeyed()
        || target.key().stream().anyMatch(column -> incoming.find(column.text()).isEmpty())) {
      return new Change(incoming, table -> Rows.none(table.space()), List.of());
    }
    old.ifPresent(table -> target.key().forEach(column -> require(table, column, "merge on")));
    List<String> key = target.key().stream().map(Scalar::text).toList();
    Versioning versioning = target.versioning();
    Capture capture = target.capture();
    if (versioning != null) {
      return new Versions(versioning, key, flow.stage().lineage(), time, target.span())
          .change(incoming, old);
    }
    return capture == null
        ? new Change(incoming, table -> Matching.of(table, incoming, key, target.span()), key)
        : new Events(capture, key, time, target.span()).change(incoming, old);
  }

  /** The good rows with every column that the target will have for them. */
  private Table incoming() {
    Table table = flow.output();
    if (table.columns().isEmpty()) {
      return table;
    }
    if (target.addsIngestionDate() && table.find(Target.INGESTION_DATE).isEmpty()) {
      Term day = Term.of("DATE", "DATE '" + LocalDate.ofInstant(time, ZoneOffset.UTC) + "'");
      table = table.with(Slot.derived(Target.INGESTION_DATE, day, List.of()));
    }
    Map<String, String> created = new LinkedHashMap<>();
    Optional.ofNullable(target.versioning())
        .ifPresent(versioning -> created.putAll(Versions.types(versioning, flow.output())));
    Optional.ofNullable(target.capture())
        .ifPresent(capture -> created.putAll(Events.types(capture)));
    for (Map.Entry<String, String> column : created.entrySet()) {
      if (table.find(column.getKey()).isEmpty()) {
        String type =
            target.createdFields().stream()
                .filter(field -> field.name().equalsIgnoreCase(column.getKey()))
                .map(field -> field.reading().type().sql())
                .findFirst()
                .orElse(column.getValue());
        table = table.with(Slot.derived(column.getKey(), Term.nothing(type), List.of()));
      }
    }
    return Target.isCsv(target.path())
        ? table.map(slot -> slot.holding(Stack.asText(slot.term())))
        : table;
  }

  private Table adapted(Table stored, Table incoming, List<Guard> found) {
    Table masked = flow.outbound().maskStored(stored);
    return masked.map(slot -> retyped(slot, masked, incoming, found));
  }

  // The output has the model's types, so a stored column follows them, or the run stops.
  private Slot retyped(Slot stored, Table table, Table batch, List<Guard> found) {
    String wanted =
        batch.find(stored.name()).map(slot -> slot.term().type()).orElse(stored.term().type());
    if (wanted.equals(stored.term().type())) {
      return stored;
    }
    String advice =
        "The target's column %s is now %s, but it holds \"%%s\". Run the stage with --rebuild, or choose another target."
            .formatted(stored.name(), wanted);
    return Retyping.of(stored, table, wanted, advice, target.span(), found);
  }

  private static void require(Table old, Scalar column, String purpose) {
    if (old.find(column.text()).isEmpty()) {
      throw Failure.data(
          "The target has no column %s to %s. Run the stage with --rebuild."
              .formatted(column.text(), purpose),
          column.span());
    }
  }
}
