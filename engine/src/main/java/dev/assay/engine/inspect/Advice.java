package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.profile.TypeGuess;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.Spellings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Changes to the contract that the rows suggest. */
public final class Advice {
  /** A change with its name in a menu. */
  public record Remedy(String label, Function<Edits, Snippet> edit) {}

  private static final int SAMPLED_VALUES = 100;
  private static final int FITTING_PERCENT = 90;

  private Advice() {}

  /** For a row rule: what would let its failing rows pass, or make it stricter. */
  public static List<Remedy> forRule(Inspection in, String name, String contract) {
    Edits edits = new Edits(contract, in.flow().stage().name());
    return Scope.checksOf(in.flow(), name).stream()
        .filter(check -> check.failing() != null)
        .findFirst()
        .map(check -> forCheck(in, check, edits))
        .orElse(List.of());
  }

  /** A field for each chosen, undeclared column, with the type that most of its values have. */
  public static List<Map<String, String>> fields(Inspection in, Predicate<String> chosen) {
    Table table = in.flow().typed();
    return table
        .without(slot -> slot.field() != null || in.flow().stage().lineage().covers(slot.name()))
        .columns()
        .stream()
        .filter(slot -> chosen.test(slot.name()))
        .flatMap(slot -> field(in, table.rows(), slot).stream())
        .toList();
  }

  private static List<Remedy> forCheck(Inspection in, Check check, Edits edits) {
    String name = check.label().name();
    Span span = check.label().span();
    List<String> values =
        Failures.commonest(in, name, SAMPLED_VALUES).stream()
            .flatMap(facet -> facet.value().stream())
            .toList();
    List<Remedy> remedies = new ArrayList<>();
    Check.Original original = check.original();
    if (original != null && original.column().field() != null) {
      Spellings.suggest(original.column().subject(), original.reading(), values).stream()
          .flatMap(hint -> hint.ways().stream())
          .map(way -> new Remedy("Read with " + written(way), edit -> edit.set(span, way)))
          .forEach(remedies::add);
    }
    if (Failures.emptyCount(in, name) > 0) {
      allowEmpty(in.flow(), check).ifPresent(remedies::add);
    }
    if (original == null
        && check.reads().size() == 1
        && values.stream().anyMatch(value -> !value.equals(value.strip()))) {
      String column = check.reads().getFirst().name();
      remedies.add(new Remedy("Trim the spaces around " + column, edit -> edit.trim(column)));
    }
    anchor(check, edits).ifPresent(remedies::add);
    Set<String> read = Scope.namesRead(List.of(check));
    for (var field : fields(in, column -> read.contains(column.toLowerCase(Locale.ROOT)))) {
      if (!"string".equals(field.get("type"))) {
        String label = "Declare " + field.get("name") + " as " + field.get("type");
        remedies.add(new Remedy(label, edit -> edit.declare(List.of(field))));
      }
    }
    return remedies;
  }

  private static Optional<Map<String, String>> field(Inspection in, Rows rows, Slot slot) {
    Term value = slot.term();
    Optional<Reading> reading =
        value.isText() ? Optional.of(guess(in, rows, slot)) : Expressions.readingLike(value.type());
    return reading.map(
        known -> {
          Map<String, String> field = new LinkedHashMap<>();
          field.put("name", slot.name());
          field.put("type", known.type().label());
          known.formats().stream().limit(1).forEach(format -> field.put("format", format));
          Optional.ofNullable(known.decimalSeparator())
              .ifPresent(mark -> field.put("decimal_separator", mark));
          Optional.ofNullable(known.thousandsSeparator())
              .ifPresent(mark -> field.put("thousands_separator", mark));
          return field;
        });
  }

  private static Reading guess(Inspection in, Rows rows, Slot column) {
    return TypeGuess.of(in.evaluator(), rows, column, FITTING_PERCENT)
            instanceof TypeGuess.Fits fits
        ? fits.reading()
        : Reading.of(FieldType.of(FieldType.Kind.STRING));
  }

  private static Optional<Remedy> allowEmpty(Flow flow, Check check) {
    Span span = check.label().span();
    boolean onField = flow.stage().fields().stream().anyMatch(field -> field.span().equals(span));
    if (onField && check.label().name().endsWith("_required")) {
      return Optional.of(
          new Remedy("Allow empty values", edit -> edit.set(span, Map.of("required", "false"))));
    }
    // allow_null only helps a rule that an empty value leaves undecided.
    boolean undecided =
        !onField
            && !check.sql().toUpperCase(Locale.ROOT).contains("NULL")
            && Failures.sqlOf(flow, check).isPresent();
    return Optional.of(
            new Remedy("Allow empty values", edit -> edit.set(span, Map.of("allow_null", "true"))))
        .filter(_ -> undecided);
  }

  private static Optional<Remedy> anchor(Check check, Edits edits) {
    return edits
        .valueIn(check.label().span(), "pattern")
        .filter(
            pattern ->
                check.sql().startsWith("regexp_matches(")
                    && !(pattern.text().startsWith("^") && pattern.text().endsWith("$")))
        .map(
            pattern -> {
              String bare =
                  pattern.text().replaceFirst("^\\^", "").replaceFirst("(?<!\\\\)\\$$", "");
              String anchored = "^" + (bare.contains("|") ? "(" + bare + ")" : bare) + "$";
              return new Remedy(
                  "Make the pattern match the whole value",
                  edit -> edit.replace(pattern, anchored));
            });
  }

  private static String written(Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(setting -> setting.getKey() + ": " + Quoting.yaml(setting.getValue()))
        .collect(joining(", "));
  }
}
