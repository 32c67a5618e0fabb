package dev.assay.lake;

import dev.assay.engine.storage.Bucket;
import dev.assay.engine.storage.DeltaChange;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.Lake;
import dev.assay.lake.delta.DuckType;
import dev.assay.lake.delta.Logs;
import dev.assay.lake.s3.S3Bucket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What the engine finds when a contract first names a Delta table or a bucket. */
public final class LakeConnector implements Lake {
  private final Map<Bucket.Address, Bucket> buckets = new ConcurrentHashMap<>();
  private final Logs logs = new Logs();

  @Override
  public Bucket bucket(Bucket.Address address) {
    return buckets.computeIfAbsent(address, S3Bucket::connect);
  }

  @Override
  public Optional<DeltaVersion> latest(DeltaTable table) {
    return logs.latest(table);
  }

  @Override
  public RoaringBitmap deleted(DeltaTable table, String vector) {
    return logs.deleted(table, vector);
  }

  @Override
  public String storable(String type) {
    return DuckType.parse(type).sql();
  }

  @Override
  public String describe(DeltaTable table, @Nullable DeltaVersion base, DeltaChange change) {
    return logs.describe(table, base, change);
  }

  @Override
  public void checkpoint(DeltaTable table, long version) {
    logs.checkpoint(table, version);
  }
}
