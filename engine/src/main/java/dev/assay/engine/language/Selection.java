package dev.assay.engine.language;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the caller chose beside the contract. Null leaves it to the contract.
 *
 * @param source replaces the source of the chosen stage, else of the first; relative to the working
 *     folder
 * @param target replaces the target of the chosen stage, else of the last
 */
public record Selection(
    @Nullable String stage,
    @Nullable String environment,
    @Nullable String source,
    @Nullable Path target) {
  public static final Selection ALL = new Selection(null, null, null, null);

  public static Selection of(@Nullable String stage, @Nullable String environment) {
    return new Selection(stage, environment, null, null);
  }
}
