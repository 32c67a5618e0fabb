package dev.assay.engine.storage;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A folder that is, or is to become, a Delta table. */
public record DeltaTable(Volume volume, Path path) {
  public static final String LOG = "_delta_log";

  public Path log() {
    return path.resolve(LOG);
  }

  public Path commitFile(long version) {
    return log().resolve(String.format(Locale.ROOT, "%020d.json", version));
  }

  /** It loads no connector. */
  public boolean exists() {
    return volume.isFolder(log())
        && volume.list(log(), false).stream()
            .anyMatch(
                item -> Character.isDigit(String.valueOf(item.path().getFileName()).charAt(0)));
  }

  public Optional<DeltaVersion> latest(Span blame) {
    if (!exists()) {
      return Optional.empty();
    }
    try {
      return Lake.load(blame).latest(this);
    } catch (Failure failure) {
      throw new Failure(failure.kind(), Diagnostic.error(failure.diagnostic().message(), blame));
    }
  }

  @Override
  public String toString() {
    return Mirror.nameOf(path);
  }
}
