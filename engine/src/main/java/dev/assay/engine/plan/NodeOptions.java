package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node of a pipeline file asks for beyond what a contract can.
 *
 * @param after the stages that it depends on
 * @param sourceName a name by which later steps can still reach the rows as they were read
 * @param fileColumns those of {@link #FILE_TIME} and {@link #FILE_DAY} that the rows get
 * @param hidesLineage whether the rows of other nodes arrive without their lineage
 * @param tolerances by rule, the share of rows that may fail it before the run stops
 * @param replaceWhere the stored rows that the batch replaces
 * @param fixedColumns the key that forbids new columns, if one does
 */
public record NodeOptions(
    List<String> after,
    @Nullable String sourceName,
    List<String> fileColumns,
    boolean hidesLineage,
    Map<String, BigDecimal> tolerances,
    @Nullable SqlText replaceWhere,
    @Nullable Span fixedColumns) {
  public static final String FILE_TIME = "file_modified_date";
  public static final String FILE_DAY = "file_date";

  public NodeOptions replacingNothing() {
    return new NodeOptions(
        after, sourceName, fileColumns, hidesLineage, tolerances, null, fixedColumns);
  }
}
