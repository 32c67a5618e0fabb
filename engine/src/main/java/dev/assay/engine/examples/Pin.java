package dev.assay.engine.examples;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.RowId;
import dev.assay.engine.inspect.Stories;
import dev.assay.engine.inspect.Story;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Writes a test that holds a row to what becomes of it now. */
public record Pin(Inspection in, Plan plan, Map<String, String> variables) {
  /**
   * A stand-in has one digit throughout. These are tried in turn, until the row ends as the real
   * one does.
   */
  private static final List<String> DIGITS = List.of("1", "5", "9", "0", "2");

  /** Masked fields get stand-in values. A duplicate comes with the row that beat it. */
  public Function<Edits, Snippet> of(RowId row) {
    Story story = story(row);
    if (story.fate() == Fate.MALFORMED || story.fate() == Fate.UNKNOWN) {
      throw Failure.contract(
          "Only a row that every step and rule could judge can be pinned.", Span.NONE);
    }
    List<Integer> numbers =
        Stream.concat(
                Stream.of(story),
                story.chapters().stream()
                    .filter(chapter -> chapter.leaves() == Fate.DEDUPLICATED)
                    .flatMap(chapter -> chapter.rivals().stream())
                    .limit(1)
                    .map(rival -> story(rival.row())))
            .map(each -> each.chapters().getFirst().row().number())
            .sorted()
            .toList();
    try (Bench bench = new Bench(plan, variables, in.evaluator().session().job())) {
      for (String digit : DIGITS) {
        List<String> rows = numbers.stream().map(number -> written(number, digit)).toList();
        List<Mapping> parsed =
            rows.stream().map(yaml -> (Mapping) Yaml.parse(yaml, _ -> {})).toList();
        Observed seen = bench.run(in.flow().stage(), parsed);
        if (agrees(story, seen)) {
          Piece test = test(story, rows, expect(story.fate(), parsed.getFirst(), seen));
          return edits -> edits.test(test);
        }
      }
    }
    throw Failure.contract(
        "This row ends differently in a test, as its fate depends on other rows or on a masked value. Write the test by hand.",
        Span.NONE);
  }

  private Story story(RowId row) {
    return Stories.tell(in, row, null)
        .orElseThrow(() -> Failure.contract("That row is no longer there.", Span.NONE));
  }

  private static boolean agrees(Story story, Observed seen) {
    Counts counts = seen.outcome().counts();
    return switch (story.fate()) {
      case QUARANTINED ->
          counts.quarantined() > 0 && seen.quarantinedBy().containsAll(stoppers(story));
      case DEDUPLICATED -> counts.deduplicated() > 0;
      case FILTERED -> counts.filtered() > 0;
      default -> counts.good() > 0;
    };
  }

  private static List<String> stoppers(Story story) {
    return story.chapters().stream()
        .flatMap(chapter -> chapter.verdicts().stream())
        .filter(verdict -> verdict.failed() && verdict.label().stops())
        .map(verdict -> verdict.label().name())
        .distinct()
        .toList();
  }

  private Piece test(Story story, List<String> rows, Piece.Pairs expect) {
    Origin origin = story.origin();
    String ending =
        switch (story.fate()) {
          case QUARANTINED -> " fails " + String.join(" and ", stoppers(story));
          case DEDUPLICATED -> " is a duplicate";
          case FILTERED -> " is filtered";
          default -> " is good";
        };
    String row = origin == null ? "a row" : (origin.textual() ? "line " : "row ") + origin.line();
    Piece.Pairs test = Piece.pairs().and("name", row + ending);
    if (!in.flow().stage().name().equals(Stage.DEFAULT)) {
      test.and("stage", in.flow().stage().name());
    }
    // A row stays on one line, however many columns it has.
    return test.and("rows", new Piece.Items(rows.stream().map(Piece.Text::new).toList()))
        .and("expect", expect);
  }

  private static Piece.Pairs expect(Fate fate, Mapping row, Observed seen) {
    Piece.Pairs expect = Piece.inline();
    if (!seen.quarantinedBy().isEmpty()) {
      expect.and("quarantined_by", Piece.list(seen.quarantinedBy()));
    }
    seen.counts()
        .forEach(
            (name, count) -> {
              if (count > 0 && !name.equals("quarantined")) {
                expect.and(name, count.toString());
              }
            });
    if (fate == Fate.GOOD && seen.good().size() == 1) {
      Piece.Pairs cleaned = Piece.inline();
      for (Mapping.Entry cell : row.entries()) {
        String now = seen.good().getFirst().get(cell.name());
        if (now != null && cell.value() instanceof Scalar given && !given.text().equals(now)) {
          cleaned.and(cell.name(), now);
        }
      }
      if (!cleaned.entries().isEmpty()) {
        expect.and("rows", new Piece.Items(List.of(cleaned)));
      }
    }
    return expect;
  }

  /** A row of the source as a line of YAML. */
  private String written(int number, String digit) {
    Table source = in.flow().source().without(slot -> slot.name().startsWith(Lineage.PREFIX));
    List<Term> texts = source.terms().stream().map(Stack::asText).toList();
    String sql =
        texts.stream().map(Term::id).collect(joining(", ", "SELECT ", " FROM "))
            + in.evaluator().relation(source.space(), RoaringBitmap.bitmapOf(number), texts);
    return in.evaluator()
        .session()
        .query(
            sql,
            row -> {
              Piece.Pairs cells = Piece.inline();
              for (int i = 0; i < texts.size(); i++) {
                Slot column = source.columns().get(i);
                cells.and(column.name(), new Piece.Text(cell(column, row.text(i), digit)));
              }
              return cells.flow();
            })
        .getFirst();
  }

  private String cell(Slot column, @Nullable String text, String digit) {
    if (text == null) {
      return "null";
    }
    boolean nested = column.term().type().matches(".*[\\])]") && text.matches("(?s)[\\[{].*");
    if (!isHidden(column)) {
      return nested ? text : Quoting.yaml(text);
    }
    return Quoting.yaml(
        text.matches("(?i)true|false|yes|no")
            ? String.valueOf(digit.equals("1"))
            : text.replaceAll("\\p{Lu}", "X")
                .replaceAll("[\\p{L}\\p{M}\\p{So}&&[^X]]", "x")
                .replaceAll("\\p{N}", digit));
  }

  private boolean isHidden(Slot column) {
    return in.flow().outbound().hides(column)
        || plan.stages().stream()
            .anyMatch(
                stage ->
                    !column.masked() && stage.field(column.name()).map(Field::mask).isPresent());
  }
}
