package dev.assay.engine.profile;

import dev.assay.engine.types.FieldType.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Something that holds for nearly all of a column, and so may be meant to hold for all.
 *
 * @param values what a rule needs to know: the list of {@code ONE_OF}, or a pattern
 * @param odd the rows for which it does not hold
 */
public record Hunch(Claim claim, List<String> values, long odd) {
  /** With fewer rows, much holds by chance. */
  private static final int ENOUGH_ROWS = 20;

  /** Amounts and the like have a commonest length too, but not so common a one as codes. */
  private static final int CODE_PERCENT = 97;

  private static final int LONGEST_LIST = 12;
  private static final int LONGEST_VALUE = 40;

  /** What is claimed. */
  public enum Claim {
    KEY,
    REQUIRED,
    ONE_OF,
    NOT_NEGATIVE,
    ADDRESS,
    SHAPE
  }

  /** Those that hold for {@code percent} of the rows. */
  public static List<Hunch> about(ColumnProfile column, int percent) {
    List<Hunch> hunches = new ArrayList<>();
    long filled = column.filled();
    if (filled == 0) {
      return hunches;
    }
    boolean key = isKey(column);
    if (key) {
      hunches.add(new Hunch(Claim.KEY, List.of(), filled - column.distinct()));
    }
    if ((key || column.rows() >= ENOUGH_ROWS)
        && (filled - column.blank()) * 100 >= column.rows() * percent) {
      hunches.add(new Hunch(Claim.REQUIRED, List.of(), column.nulls()));
    }
    List<Hunch> onValues = new ArrayList<>();
    oneOf(column).ifPresent(onValues::add);
    if (column.isNumeric() && Names.isNeverNegative(column.name())) {
      onValues.add(new Hunch(Claim.NOT_NEGATIVE, List.of(), column.negative()));
    }
    if (column.addresses() > 0) {
      onValues.add(
          new Hunch(Claim.ADDRESS, List.of(ColumnProfile.ADDRESS), filled - column.addresses()));
    } else if (onValues.isEmpty() && filled >= ENOUGH_ROWS) {
      column.shapes().stream()
          .limit(1)
          .filter(
              shape -> !shape.label().contains("…") && shape.rows() * 100 >= filled * CODE_PERCENT)
          .forEach(
              shape ->
                  onValues.add(
                      new Hunch(
                          Claim.SHAPE,
                          List.of("^" + shape.pattern() + "$", shape.label()),
                          filled - shape.rows())));
    }
    onValues.stream()
        .filter(hunch -> (filled - hunch.odd) * 100 >= filled * percent)
        .forEach(hunches::add);
    return hunches;
  }

  private static boolean isKey(ColumnProfile column) {
    return (column.kind() == Kind.INTEGER || column.kind() == Kind.STRING)
        && Names.isKey(column.name())
        && !Names.isLabel(column.name())
        && column.distinct() * 10 >= column.rows() * 9;
  }

  /** Rare values, and other spellings of a commoner one, stay off the list. */
  private static Optional<Hunch> oneOf(ColumnProfile column) {
    if (column.kind() != Kind.STRING
        || column.distinct() > ColumnProfile.LISTED
        || Names.isOpenEnded(column.name())) {
      return Optional.empty();
    }
    Set<String> seen = new HashSet<>();
    List<ColumnProfile.Share> usual =
        column.common().stream()
            .filter(share -> seen.add(share.label().strip().toLowerCase(Locale.ROOT)))
            .filter(
                share ->
                    !share.label().isBlank()
                        && share.rows() > 1
                        && share.rows() * 200 >= column.filled())
            .toList();
    boolean list =
        usual.size() >= 2
            && usual.size() <= LONGEST_LIST
            && column.filled() >= 10L * usual.size()
            && usual.stream()
                .allMatch(
                    share ->
                        share.label().length() <= LONGEST_VALUE
                            && !share.label().matches("[\\[{].*|[\\d.,/: -]{4,}"));
    long odd = column.filled() - usual.stream().mapToLong(ColumnProfile.Share::rows).sum();
    return Optional.of(
            new Hunch(
                Claim.ONE_OF,
                usual.stream().map(ColumnProfile.Share::label).sorted().toList(),
                odd))
        .filter(_ -> list);
  }
}
