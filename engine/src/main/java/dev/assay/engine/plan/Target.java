package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.storage.Volume;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a stage's rows go.
 *
 * @param volume holds the target and the places beside it
 * @param delta whether it is a Delta table
 * @param key the primary key; may be empty unless the strategy is a merge
 * @param lastKeyWins whether a key that comes twice in a batch keeps its last row
 * @param namedQuarantine {@code quarantine.target}
 * @param dateColumn the column by which days are loaded anew
 * @param versioning set for the strategy scd2
 * @param capture set where a merge applies change events
 * @param createdFields declared fields that the strategy fills
 * @param createdRules the rules that need those
 */
public record Target(
    Path path,
    Volume volume,
    boolean delta,
    Strategy strategy,
    List<Scalar> key,
    boolean lastKeyWins,
    @Nullable Path namedQuarantine,
    Rejects rejects,
    List<Scalar> partitionBy,
    @Nullable Scalar dateColumn,
    @Nullable Versioning versioning,
    @Nullable Capture capture,
    List<Field> createdFields,
    List<Rule> createdRules,
    Span span) {
  /** A partition that needs no column: the day of the run. */
  public static final String INGESTION_DATE = "ingestion_date";

  /** What becomes of the rows that are already there. */
  public enum Strategy {
    APPEND,
    OVERWRITE,
    MERGE,
    SCD2
  }

  /** Where malformed records go, if not beside the target, and the column for their text. */
  public record Rejects(@Nullable Path path, String column) {}

  public boolean isKeyed() {
    return strategy == Strategy.MERGE || strategy == Strategy.SCD2;
  }

  public boolean addsIngestionDate() {
    return partitionBy.stream().anyMatch(column -> column.text().equalsIgnoreCase(INGESTION_DATE));
  }

  /** The column that orders the changes of a key. */
  public @Nullable Scalar order() {
    return versioning != null ? versioning.timestamp() : capture == null ? null : capture.order();
  }

  /** Whether the strategy fills this column, and no source has to. */
  public boolean creates(String column) {
    List<String> created =
        versioning != null ? versioning.columns() : capture == null ? List.of() : capture.columns();
    Scalar order = order();
    return created.stream().anyMatch(column::equalsIgnoreCase)
        && (order == null || !order.text().equalsIgnoreCase(column));
  }

  public Target creating(List<Field> fields, List<Rule> rules) {
    return new Target(
        path,
        volume,
        delta,
        strategy,
        key,
        lastKeyWins,
        namedQuarantine,
        rejects,
        partitionBy,
        dateColumn,
        versioning,
        capture,
        fields,
        rules,
        span);
  }

  public static boolean isCsv(Path path) {
    return name(path).toLowerCase(Locale.ROOT).endsWith(".csv");
  }

  /** A path that names no Parquet or CSV file is a folder of parts. */
  public static boolean isFolder(Path path) {
    return !isCsv(path) && !name(path).toLowerCase(Locale.ROOT).endsWith(".parquet");
  }

  public Path quarantine() {
    return namedQuarantine == null ? beside("_quarantine") : namedQuarantine;
  }

  public Path malformed() {
    return rejects.path == null ? beside("_malformed") : rejects.path;
  }

  /** Every place that a commit writes rows to. */
  public List<Path> places() {
    return List.of(path, quarantine(), malformed());
  }

  public boolean isReadBy(Source source) {
    return holdsFilesOf(path, source);
  }

  /** Whether the source would read what gets written to this place. */
  public static boolean holdsFilesOf(Path place, Source source) {
    return SourceFiles.wouldRead(source, isFolder(place) ? place.resolve("part-0.parquet") : place);
  }

  private Path beside(String folder) {
    String name =
        isFolder(path) ? name(path) : name(path).substring(0, name(path).lastIndexOf('.'));
    return path.resolveSibling(folder).resolve(name + ".parquet");
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
