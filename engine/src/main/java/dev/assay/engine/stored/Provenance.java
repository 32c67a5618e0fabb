package dev.assay.engine.stored;

import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.State;
import dev.assay.engine.ledger.StoredFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the record of a file that some stage, of whichever contract, wrote to its target. It reads
 * each ledger once.
 */
public final class Provenance {
  /** {@code place} is the target that holds the file. */
  public record Written(Path place, String epoch, StoredFile record) {}

  private final Map<Path, Boolean> hasLedgers = new HashMap<>();
  private final Map<Path, Optional<State>> states = new HashMap<>();

  /** Empty for any other file, and for one that was replaced since. */
  public Optional<Written> of(SourceFile file) {
    Place around = Place.around(file);
    Path place = around.path();
    if (!hasLedgers.computeIfAbsent(place.resolveSibling(Ledger.HOME), file.volume()::isFolder)) {
      return Optional.empty();
    }
    Ledger ledger = around.ledger();
    return states
        .computeIfAbsent(
            place, _ -> ledger.exists() ? Optional.of(ledger.recorded()) : Optional.empty())
        .flatMap(
            state ->
                Optional.ofNullable(state.files().get(ledger.nameOf(file.path())))
                    .filter(record -> record.size() == file.size())
                    .map(record -> new Written(place, state.epoch(), record)));
  }
}
