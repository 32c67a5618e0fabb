package dev.assay.engine.draft;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.profile.ColumnProfile;
import dev.assay.engine.profile.Hunch;
import dev.assay.engine.profile.Names;
import dev.assay.engine.profile.TypeGuess;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Declares one column as its values suggest, and says what was odd about them. */
final class FieldDraft {
  private static final int FITTING_PERCENT = 99;
  private static final int QUOTED_LENGTH = 20;

  private final Checks checks;
  private final String name;
  private final Piece.Pairs field;
  private final List<String> remarks = new ArrayList<>();
  private long unreadable;
  private boolean undecided;

  private FieldDraft(Checks checks, String name) {
    this.checks = checks;
    this.name = name;
    field = Piece.inline("name", name);
  }

  /** A list or a struct stays undeclared, and so as it is. */
  static Checks of(Evaluator evaluator, Rows rows, List<Slot> columns) {
    Map<Slot, TypeGuess> guesses =
        TypeGuess.of(
            evaluator,
            rows,
            columns.stream().filter(slot -> slot.term().isText()).toList(),
            FITTING_PERCENT);
    Checks checks = new Checks();
    for (Slot column : columns) {
      FieldDraft draft = new FieldDraft(checks, column.name());
      Optional.ofNullable(guesses.get(column))
          .map(guess -> draft.reading(guess, guesses.values()))
          .or(() -> Expressions.readingLike(column.term().type()))
          .ifPresent(
              known ->
                  draft.declare(
                      known,
                      ColumnProfile.of(
                          evaluator,
                          rows,
                          column.holding(Conversion.convert(column.term(), known)))));
    }
    return checks;
  }

  private Reading reading(TypeGuess guess, Collection<TypeGuess> others) {
    undecided = guess instanceof TypeGuess.Ambiguous || guess instanceof TypeGuess.Nearly;
    switch (guess) {
      case TypeGuess.Fits(Reading reading, long misfits) -> {
        unreadable = misfits;
        remark(misfits, "not readable as " + reading.type().label());
        return reading;
      }
      case TypeGuess.Ambiguous(List<Reading> ways) -> {
        List<Reading> shared = ways.stream().filter(way -> fitsAny(way, others)).toList();
        if (shared.size() == 1 && !shared.getFirst().formats().isEmpty()) {
          remarks.add("Day and month could be swapped. This is the other dates' order.");
          return shared.getFirst();
        }
        remarks.add("Left as text, since the values read either way. Choose one:");
        new Piece.Items(ways.stream().map(FieldDraft::keysOf).toList())
            .block(0)
            .lines()
            .forEach(remarks::add);
      }
      case TypeGuess.Nearly(Reading reading, int percent, String misfit) -> {
        boolean quotable = misfit.length() <= QUOTED_LENGTH && !Names.isPersonal(name);
        remarks.add("Left as text: only " + percent + "% fit.");
        if (quotable) {
          remarks.add("\"" + misfit + "\" does not.");
        }
        remarks.add("To quarantine the rest, write:");
        keysOf(reading).block(0).lines().map("  "::concat).forEach(remarks::add);
      }
      case TypeGuess.Text(boolean padded) -> {
        if (padded) {
          remarks.add("Text, so that a leading 0 or + stays.");
        }
      }
    }
    return Reading.of(FieldType.of(FieldType.Kind.STRING));
  }

  private static boolean fitsAny(Reading way, Collection<TypeGuess> guesses) {
    return guesses.stream()
        .anyMatch(guess -> guess instanceof TypeGuess.Fits fits && fits.reading().equals(way));
  }

  /** A field's type, with the keys that say how its values are spelt. */
  private static Piece.Pairs keysOf(Reading reading) {
    Piece.Pairs keys = Piece.pairs().and("type", reading.type().label());
    List<String> formats = reading.formats();
    if (!formats.isEmpty()) {
      keys.and(
          "format", formats.size() == 1 ? Piece.text(formats.getFirst()) : Piece.list(formats));
    }
    Optional.ofNullable(reading.decimalSeparator())
        .ifPresent(mark -> keys.and("decimal_separator", mark));
    Optional.ofNullable(reading.thousandsSeparator())
        .ifPresent(mark -> keys.and("thousands_separator", mark));
    return keys;
  }

  private void declare(Reading reading, ColumnProfile profile) {
    field.and(keysOf(reading));
    Hunch.about(profile, FITTING_PERCENT).stream()
        .filter(hunch -> !undecided || hunch.claim() != Hunch.Claim.ONE_OF)
        .forEach(this::follow);
    if (Names.isPersonal(name) || profile.addresses() > 0) {
      field.and("pii", "true");
    }
    if (profile.rows() > 0 && profile.filled() == 0) {
      remarks.add("Always empty.");
    }
    checks.field(field, remarks);
  }

  private void follow(Hunch hunch) {
    switch (hunch.claim()) {
      case KEY -> key(hunch.odd());
      case REQUIRED -> {
        field.and("required", "true");
        remark(hunch.odd() - unreadable, "empty");
      }
      case ONE_OF -> {
        field.and("accepted_values", Piece.list(hunch.values()));
        remark(hunch.odd(), "rare, and left off the list");
      }
      case NOT_NEGATIVE -> {
        field.and("min", "0");
        remark(hunch.odd(), "below 0");
      }
      case ADDRESS ->
          checks.rowRule(
              Suggestion.rule(name, hunch),
              hunch.odd() == 0 ? List.of() : List.of(values(hunch.odd()) + " no e-mail address."));
      case SHAPE -> {} // Too often an accident of one file to quarantine rows unasked.
    }
  }

  private void key(long repeats) {
    if (checks.key.isEmpty()) {
      checks.key.add(name);
      checks.datasetRule(
          Piece.inline("unique", name),
          repeats == 0
              ? List.of()
              : List.of(
                  values(repeats) + " repeated.",
                  "To keep one row of each, add:",
                  "transformations:",
                  "  - deduplicate: " + Piece.list(List.of(name)).flow()));
    }
  }

  private void remark(long odd, String what) {
    if (odd > 0) {
      remarks.add(values(odd) + " " + what + ".");
    }
  }

  private static String values(long count) {
    return Numerals.count(count, "value") + (count == 1 ? " is" : " are");
  }
}
