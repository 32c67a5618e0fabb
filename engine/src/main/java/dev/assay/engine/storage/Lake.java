package dev.assay.engine.storage;

import dev.assay.engine.core.Connectors;
import dev.assay.engine.core.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The connector for Delta tables and S3. */
public interface Lake {
  /** Holds the one instance, which keeps connections and tables' logs between calls. */
  final class Loaded {
    private static @Nullable Lake lake;

    private Loaded() {}

    private static synchronized Lake get(Span blame) {
      if (lake == null) {
        lake = Connectors.load("lake", Lake.class, blame);
      }
      return lake;
    }
  }

  static Lake load(Span blame) {
    return Loaded.get(blame);
  }

  Bucket bucket(Bucket.Address address);

  /** The table's latest version; empty where it has none. */
  Optional<DeltaVersion> latest(DeltaTable table);

  /** The positions in a file that its deletion vector names. */
  RoaringBitmap deleted(DeltaTable table, String vector);

  /** The DuckDB type nearest to this one that a table can hold. */
  String storable(String type);

  /** The content of the log's next file. Whoever creates that file has made the commit. */
  String describe(DeltaTable table, @Nullable DeltaVersion base, DeltaChange change);

  /** Sums up the log as of this version, in a checkpoint. */
  void checkpoint(DeltaTable table, long version);
}
