package dev.assay.engine.stored;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.intake.Batch;
import dev.assay.engine.rel.Space;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Where each file's rows lie among those that were read together. */
public final class FileRows {
  private final Batch batch;
  private final Map<Path, Integer> positions = new HashMap<>();

  public FileRows(Space.Read read) {
    batch = read.batch();
    batch.files().forEach(file -> positions.put(file, positions.size()));
  }

  /** The number of rows before the file with this index. */
  public long start(int file) {
    long low = 0;
    long high = batch.rows();
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (requireNonNull(positions.get(batch.origins().apply(middle).file())) < file) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
