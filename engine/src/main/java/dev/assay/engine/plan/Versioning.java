package dev.assay.engine.plan;

import dev.assay.engine.yaml.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an scd2 target keeps the versions of a key.
 *
 * @param timestamp the column that says when a change happened; without it, the run's time does
 * @param tracked the columns whose change makes a version; empty for all
 * @param fixedNow stands in for the run's time
 */
public record Versioning(
    @Nullable Scalar timestamp,
    List<Scalar> tracked,
    String fromColumn,
    String toColumn,
    String currentColumn,
    String versionColumn,
    String keyColumn,
    String reasonColumn,
    boolean randomKeys,
    String beginning,
    @Nullable String end,
    @Nullable String fixedNow) {

  /** The columns that the strategy fills. */
  public List<String> columns() {
    return List.of(keyColumn, fromColumn, toColumn, currentColumn, versionColumn, reasonColumn);
  }
}
