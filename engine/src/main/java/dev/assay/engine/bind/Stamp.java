package dev.assay.engine.bind;

import dev.assay.engine.plan.Mask;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What belongs to one run and not to the contract.
 *
 * @param time goes into lineage
 * @param now the moment by which SQL that reads the clock is cached
 * @param salt keys the hash mask
 */
public record Stamp(String runId, Instant time, Instant now, @Nullable String salt) {
  public static Stamp of(String runId, Instant time, Map<String, String> variables) {
    return new Stamp(
        runId,
        time,
        time,
        Optional.ofNullable(variables.get(Mask.SALT)).filter(salt -> !salt.isEmpty()).orElse(null));
  }

  public Stamp at(Instant later) {
    return new Stamp(runId, time, later, salt);
  }

  // Keeps the secret out of logs and test output.
  @Override
  public String toString() {
    return runId;
  }
}
