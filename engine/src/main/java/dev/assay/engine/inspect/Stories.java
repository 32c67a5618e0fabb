package dev.assay.engine.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Script;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Follows one row through a flow. */
public final class Stories {
  private static final int RIVALS = 5;

  private final Inspection in;
  private final Point.@Nullable Id detailed;

  /** The row's number in each space that it passes, by the space's key. */
  private final Map<String, Integer> trail = new HashMap<>();

  private Stories(Inspection in, Point.@Nullable Id detailed) {
    this.in = in;
    this.detailed = detailed;
  }

  /**
   * Empty where the flow has no such row.
   *
   * @param detailed a rule to take apart even if the row passes it
   */
  public static Optional<Story> tell(Inspection in, RowId row, Point.@Nullable Id detailed) {
    if (row.depth() == RowId.MALFORMED) {
      return Scope.malformed(in.flow())
          .filter(table -> in.holds(table.rows(), row.number()))
          .map(table -> malformed(in, table, row));
    }
    List<Space> spaces = in.spaces();
    if (row.depth() >= spaces.size()
        || !in.holds(Rows.all(spaces.get(row.depth())), row.number())) {
      return Optional.empty();
    }
    Stories stories = new Stories(in, detailed);
    stories.trace(spaces, row);
    return Optional.of(stories.story(row, spaces.get(row.depth())));
  }

  private static Story malformed(Inspection in, Table table, RowId row) {
    Term reason = table.terms().getLast();
    String note = in.values(table.space(), row.number(), List.of(reason)).getOrDefault(reason, "");
    Story.Chapter source =
        new Story.Chapter(
            Point.of(in.flow()).getFirst().id(),
            row,
            Fate.MALFORMED,
            List.of(),
            List.of(),
            List.of(),
            note);
    Origin origin =
        Origins.of(in, row.depth(), table, RoaringBitmap.bitmapOf(row.number())).get(row.number());
    return new Story(row, origin, Fate.MALFORMED, List.of(source));
  }

  private void trace(List<Space> spaces, RowId row) {
    trail.put(spaces.get(row.depth()).key(), row.number());
    for (Space space : spaces.subList(1, row.depth() + 1).reversed()) {
      Integer number = trail.get(space.key());
      if (number != null && space instanceof Space.Made made) {
        Origins.parents(in, made, RoaringBitmap.bitmapOf(number))
            .values()
            .forEach(parent -> trail.put(made.parent().key(), parent));
      }
    }
    for (Space space : spaces.subList(row.depth() + 1, spaces.size())) {
      if (space instanceof Space.Made made && trail.containsKey(made.parent().key())) {
        Term parent = made.terms().getFirst();
        String first =
            "SELECT min(%s) FROM r WHERE %s = %d"
                .formatted(made.id(), parent, trail.get(made.parent().key()));
        in.ask(first, Rows.all(made), parent)
            .forEach(child -> trail.put(made.key(), Integer.valueOf(child)));
      }
    }
  }

  private Story story(RowId row, Space own) {
    List<Story.Chapter> chapters = new ArrayList<>();
    for (Point point : Point.of(in.flow())) {
      // Every rule of a stop sees every row that reaches the stop.
      Table reaching = point.isRule() ? point.checks().getLast().judged() : point.before();
      if (has(reaching.rows())) {
        chapters.add(point.isRule() ? atRule(point) : atStep(point));
      }
    }
    return new Story(
        row,
        Origins.of(in, own, RoaringBitmap.bitmapOf(row.number())).get(row.number()),
        fateAmong(Exit.of(in.flow())),
        chapters);
  }

  private Story.Chapter atRule(Point point) {
    Check check =
        point.checks().stream()
            .filter(each -> has(each.failures()))
            .findFirst()
            .orElse(point.checks().getLast());
    boolean failed = has(check.failures());
    List<Story.Verdict> verdicts =
        point.isEvaluable()
            ? List.of(verdict(check, failed, failed || point.id().equals(detailed)))
            : List.of();
    Fate leaves = failed && check.label().stops() ? Fate.QUARANTINED : Fate.ONWARD;
    String note =
        point.isEvaluable() ? "" : "It cannot be evaluated, so it has not judged this row.";
    return new Story.Chapter(
        point.id(), idIn(point.before().space()), leaves, List.of(), List.of(), verdicts, note);
  }

  private Story.Chapter atStep(Point point) {
    Fate leaves = fateAmong(point.exits());
    List<Story.Verdict> verdicts =
        point.stop().splits().stream()
            .flatMap(split -> split.checks().stream())
            .filter(check -> has(check.failures()))
            .map(check -> verdict(check, true, true))
            .toList();
    List<Story.Rival> rivals =
        point.stop().movements().stream().flatMap(movement -> rivals(movement).stream()).toList();
    boolean goesOn = has(point.after().rows());
    String note =
        leaves != Fate.ONWARD || goesOn
            ? ""
            : point.stop().title().equals(Script.KEY)
                ? "The script is given it. The rows that come back cannot be traced to it."
                : "It is merged into other rows, or left out by this step’s query.";
    RowId row = idIn(goesOn ? point.after().space() : point.before().space());
    return new Story.Chapter(
        point.id(), row, leaves, goesOn ? changes(point) : List.of(), rivals, verdicts, note);
  }

  private List<Story.Change> changes(Point point) {
    Table before = point.before();
    Table after = point.after();
    List<Slot> added = point.added();
    List<Slot> touched =
        Inspection.same(before.space(), after.space())
            ? Stream.concat(point.rewritten().keySet().stream(), added.stream()).toList()
            : after.columns();
    if (touched.isEmpty()) {
      return List.of();
    }
    Map<Term, String> old =
        values(
            before.space(),
            touched.stream()
                .flatMap(slot -> before.find(slot.name()).stream())
                .map(Slot::term)
                .toList());
    Map<Term, String> now = values(after.space(), touched.stream().map(Slot::term).toList());
    List<Story.Change> changes = new ArrayList<>();
    for (Slot slot : touched) {
      String earlier = before.find(slot.name()).map(was -> old.get(was.term())).orElse(null);
      if (added.contains(slot) || Pages.differs(earlier, now.get(slot.term()), slot.term())) {
        changes.add(
            new Story.Change(slot.name(), earlier, now.get(slot.term()), added.contains(slot)));
      }
    }
    return changes;
  }

  private List<Story.Rival> rivals(Movement movement) {
    Space space = movement.before().space();
    if (movement.key().isEmpty() || !has(movement.before().rows())) {
      return List.of();
    }
    Rows others = has(movement.after()) ? movement.removed() : movement.after();
    String key = movement.key().stream().map(Term::id).distinct().collect(joining(", "));
    String sql =
        "SELECT a.%1$s FROM a SEMI JOIN (FROM b WHERE %1$s = %2$d) USING (%3$s) ORDER BY 1 LIMIT %4$d"
            .formatted(space.id(), numberIn(space), key, RIVALS);
    List<Query.Input> inputs =
        List.of(
            Query.Input.of("a", others, movement.key()),
            Query.Input.of("b", Rows.all(space), movement.key()));
    int[] numbers =
        in.evaluator().answer(new Query(sql, inputs, Span.NONE)).stream()
            .mapToInt(Integer::parseInt)
            .toArray();
    Map<Integer, Origin> origins = Origins.of(in, space, RoaringBitmap.bitmapOf(numbers));
    return IntStream.of(numbers)
        .mapToObj(
            number -> new Story.Rival(new RowId(in.depthOf(space), number), origins.get(number)))
        .toList();
  }

  private Story.Verdict verdict(Check check, boolean failed, boolean explained) {
    Table table = check.judged();
    Check.Original original = check.original();
    if (!explained) {
      return new Story.Verdict(check.label(), failed, null, "");
    }
    if (original != null) {
      String text = values(table.space(), List.of(original.text())).get(original.text());
      String reason =
          text == null
              ? ""
              : "“" + text + "” cannot be read as " + original.reading().type().label() + ".";
      return new Story.Verdict(check.label(), failed, null, reason);
    }
    Clause clause =
        Failures.sqlOf(in.flow(), check)
            .map(sql -> Clause.of(in, table, numberIn(table.space()), sql.text()))
            .orElse(null);
    return new Story.Verdict(check.label(), failed, clause, failed ? reason(check, clause) : "");
  }

  private String reason(Check check, @Nullable Clause clause) {
    if (clause == null) {
      return "It needs: " + check.sql() + ".";
    }
    return switch (clause.truth()) {
      case TRUE, FALSE -> "";
      case ERROR -> "The rule raises an error on this row, which counts as failing.";
      case NULL ->
          has(Failures.empty(in, check))
              ? String.format(
                  Locale.ROOT,
                  "An empty value fails. Rows that fail for that reason: %,d.",
                  Failures.emptyCount(in, check.label().name()))
              : "A value that cannot be read counts as null, and null fails.";
    };
  }

  private Fate fateAmong(List<Exit> exits) {
    return exits.stream()
        .filter(exit -> has(exit.table().rows()))
        .map(Exit::fate)
        .findFirst()
        .orElse(Fate.ONWARD);
  }

  private boolean has(Rows rows) {
    Integer number = trail.get(rows.space().key());
    return number != null && in.holds(rows, number);
  }

  private int numberIn(Space space) {
    return requireNonNull(trail.get(space.key()));
  }

  private RowId idIn(Space space) {
    return new RowId(in.depthOf(space), numberIn(space));
  }

  private Map<Term, String> values(Space space, List<Term> terms) {
    return in.values(space, numberIn(space), terms);
  }
}
