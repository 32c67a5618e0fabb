package dev.assay.engine.rel;

import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.Reading;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column at some point of a stage.
 *
 * @param field the declared field that it is, or will be after a rename
 * @param feeds the columns of the source and links that its values come from
 * @param mask what must hide it: its field's mask, or that of a column whose values it holds
 * @param masked whether its values were masked already, by this stage or an earlier one
 */
public record Slot(
    String name,
    Term term,
    @Nullable Field field,
    Set<String> feeds,
    @Nullable Mask mask,
    boolean masked) {
  /** A column as it is read. */
  public static Slot read(String name, Term term, boolean masked) {
    return new Slot(name, term, null, Set.of(name.toLowerCase(Locale.ROOT)), null, masked);
  }

  /** A column that is worked out from others. */
  public static Slot derived(String name, Term term, Collection<Slot> from) {
    return new Slot(name, term, null, feedsOf(from), null, false);
  }

  /** A column that holds the values of others, and so takes on their mask. */
  public static Slot copied(String name, Term term, Collection<Slot> from) {
    Mask mask =
        from.stream()
            .filter(slot -> !slot.masked)
            .map(Slot::mask)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Slot(
        name,
        term,
        null,
        feedsOf(from),
        mask,
        !from.isEmpty() && from.stream().allMatch(Slot::masked));
  }

  private static Set<String> feedsOf(Collection<Slot> from) {
    return from.stream()
        .flatMap(slot -> slot.feeds.stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  public Slot named(String other) {
    return new Slot(other, term, field, feeds, mask, masked);
  }

  public Slot holding(Term other) {
    return new Slot(name, other, field, feeds, mask, masked);
  }

  public Slot declaredAs(Field other) {
    return new Slot(name, term, other, feeds, other.mask() == null ? mask : other.mask(), masked);
  }

  public Slot maskedAs(Term other) {
    return new Slot(name, other, field, feeds, mask, true);
  }

  public boolean isCalled(String other) {
    return name.equalsIgnoreCase(other);
  }

  /**
   * Whether its field is one to be masked, and arrived masked: its type and rules were about the
   * real values.
   */
  public boolean arrivedMasked() {
    return masked && field != null && field.mask() != null;
  }

  /** How its values are to be read, while they do not yet have their declared type. */
  public Optional<Reading> pending() {
    return Optional.ofNullable(field)
        .map(Field::reading)
        .filter(reading -> !arrivedMasked() && !reading.type().sql().equals(term.type()));
  }

  /** Its values in their declared type, if it has one. */
  public Term typed() {
    return pending().map(reading -> Conversion.convert(term, reading)).orElse(term);
  }

  /** The name that rules about its values go by. */
  public String subject() {
    return field == null ? name : field.name();
  }
}
