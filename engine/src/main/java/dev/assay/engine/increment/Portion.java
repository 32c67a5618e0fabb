package dev.assay.engine.increment;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run takes from its source.
 *
 * @param listed every file of the source
 * @param read those that the rows come from
 * @param before what counts as loaded
 * @param notes what the user should know about the choice
 */
public record Portion(
    List<SourceFile> listed,
    List<SourceFile> read,
    Progress before,
    @Nullable Watermark watermark,
    List<Diagnostic> notes) {
  /** True for every row. */
  public static final Term ALL = Term.of(Sql.BOOLEAN, "true");
}
