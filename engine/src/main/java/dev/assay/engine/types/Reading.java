package dev.assay.engine.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type, and how its values are spelt in the data.
 *
 * @param formats strftime patterns for dates and timestamps, tried in order
 */
public record Reading(
    FieldType type,
    List<String> formats,
    @Nullable String decimalSeparator,
    @Nullable String thousandsSeparator) {

  /** The type in its standard spellings. */
  public static Reading of(FieldType type) {
    return new Reading(type, List.of(), null, null);
  }
}
