package dev.assay.lake.delta;

import com.fasterxml.jackson.core.JacksonException;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.storage.DeltaChange;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.Volume;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads tables' logs, and keeps the latest few, as a preview asks again after every edit. */
public final class Logs {
  private static final int KEPT = 16;

  /** {@code listing} is what the log's folder held before it was read. */
  private record Known(Set<Volume.Item> listing, Replay replay) {}

  private final LinkedHashMap<DeltaTable, Known> known = new LinkedHashMap<>(KEPT, 1, true);

  public Optional<DeltaVersion> latest(DeltaTable table) {
    Set<Volume.Item> listing = Set.copyOf(table.volume().list(table.log(), false));
    Known last = recall(table);
    if (last != null && last.listing.equals(listing)) {
      return Optional.of(last.replay.version());
    }
    return attempt(
        "read",
        table,
        engine -> {
          try {
            Replay replay =
                Replay.of(TableManager.loadSnapshot(TableFiles.ROOT).build(engine), engine);
            keep(table, new Known(listing, replay));
            return Optional.of(replay.version());
          } catch (TableNotFoundException _) {
            return Optional.empty();
          }
        });
  }

  public RoaringBitmap deleted(DeltaTable table, String vector) {
    return attempt(
        "read",
        table,
        engine -> {
          DeletionVectorDescriptor descriptor =
              DeletionVectorDescriptor.fromRow(
                  JsonUtils.rowFromJson(vector, DeletionVectorDescriptor.READ_SCHEMA));
          RoaringBitmap positions = new RoaringBitmap();
          for (long position :
              DeletionVectorUtils.loadNewDvAndBitmap(engine, TableFiles.ROOT, descriptor)
                  ._2
                  .toArray()) {
            positions.add(Math.toIntExact(position));
          }
          return positions;
        });
  }

  public String describe(DeltaTable table, @Nullable DeltaVersion base, DeltaChange change) {
    return attempt(
        "write",
        table,
        engine -> new Actions(base == null ? null : replay(base, engine), change, engine).text());
  }

  public void checkpoint(DeltaTable table, long version) {
    attempt(
        "write a checkpoint of",
        table,
        engine -> {
          // Asked for by its number, a version is summed up without any older one being deleted.
          at(version, engine).writeCheckpoint(engine);
          return version;
        });
  }

  private Replay replay(DeltaVersion version, TableEngine engine) {
    Known last = recall(engine.files().table());
    return last != null && last.replay.version().equals(version)
        ? last.replay
        : Replay.of(at(version.number(), engine), engine);
  }

  private static Snapshot at(long version, TableEngine engine) {
    return TableManager.loadSnapshot(TableFiles.ROOT).atVersion(version).build(engine);
  }

  private synchronized @Nullable Known recall(DeltaTable table) {
    return known.get(table);
  }

  private synchronized void keep(DeltaTable table, Known latest) {
    known.put(table, latest);
    if (known.size() > KEPT) {
      known.pollFirstEntry();
    }
  }

  private interface Work<T> {
    T on(TableEngine engine) throws IOException;
  }

  private static <T> T attempt(String verb, DeltaTable table, Work<T> work) {
    try {
      return work.on(new TableEngine(new TableFiles(table)));
    } catch (IOException | RuntimeException e) {
      String why = reason(e).replace(TableFiles.ROOT, table.toString()).replaceFirst("\\.$", "");
      throw Failure.resource(
          "Cannot %s the Delta table %s: %s.".formatted(verb, table, why), Span.NONE);
    }
  }

  /** Kernel wraps what its handlers throw. */
  private static String reason(Throwable thrown) {
    return switch (thrown) {
      case Failure failure -> throw failure;
      case Unsupported unsupported -> String.valueOf(unsupported.getMessage());
      case UnsupportedTableFeatureException feature ->
          "Assay does not support its feature "
              + String.join(", nor ", new TreeSet<>(feature.getUnsupportedFeatures()));
      case SqlError error ->
          "a checkpoint is damaged or cannot be written (" + error.summary() + ")";
      case JacksonException _ -> "its log is damaged: a commit is no valid JSON";
      default ->
          thrown.getCause() == null
              ? String.valueOf(thrown.getMessage()).lines().findFirst().orElse("")
              : reason(thrown.getCause());
    };
  }
}
