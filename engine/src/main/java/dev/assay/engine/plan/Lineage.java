package dev.assay.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The columns that say where a row came from.
 *
 * @param preserved new names for columns of the source that should outlive this stage's own
 */
public record Lineage(List<Mark> columns, Map<String, String> preserved) {
  public static final String PREFIX = "_lakelogic_";
  public static final Lineage NONE = new Lineage(List.of(), Map.of());

  /** What a lineage column holds. */
  public enum Content {
    FILE,
    TIME,
    RUN,
    TEXT
  }

  /** {@code text} is the value of a {@link Content#TEXT} column. */
  public record Mark(String column, Content content, String text) {}

  public Lineage and(List<Mark> more) {
    return new Lineage(Stream.concat(columns.stream(), more.stream()).toList(), preserved);
  }

  /** Whether a column is bookkeeping, of this stage or an earlier one, and no data. */
  public boolean covers(String column) {
    return column.startsWith(PREFIX)
        || column.startsWith("_upstream")
        || columns.stream().anyMatch(mark -> mark.column.equalsIgnoreCase(column));
  }
}
