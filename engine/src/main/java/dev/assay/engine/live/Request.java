package dev.assay.engine.live;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A contract as it stands in an editor.
 *
 * @param contract where it lies, or will be saved
 * @param stage the one to show; null for the stage {@code default}, else the last
 * @param everyStage whether the other stages are counted too
 * @param savedText the text to compare with, if any
 * @param onlyNew whether an incremental stage shows just what its next run would read
 */
public record Request(
    Path contract,
    String text,
    @Nullable String stage,
    @Nullable String environment,
    boolean everyStage,
    @Nullable String savedText,
    boolean onlyNew) {
  public Request(
      Path contract,
      String text,
      @Nullable String stage,
      @Nullable String environment,
      boolean everyStage,
      @Nullable String savedText) {
    this(contract, text, stage, environment, everyStage, savedText, false);
  }
}
