package dev.assay.engine.intake;

import dev.assay.engine.core.Job;
import dev.assay.engine.core.Parallel;
import dev.assay.engine.core.Span;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.Lake;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.storage.Volume;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file as it was when it was listed.
 *
 * @param stamp changes whenever it is written or replaced
 * @param part set where it is read as part of a Delta table
 */
public record SourceFile(
    Path path, long size, String stamp, Instant modified, Volume volume, @Nullable Part part) {
  /**
   * What a table's log says of a file. A table without files has one without rows, for its columns.
   */
  public record Part(DeltaVersion.Schema schema, DeltaVersion.DataFile file) {
    /** The positions of the rows that no longer count. */
    public RoaringBitmap deleted() {
      String vector = file.vector();
      return vector == null
          ? new RoaringBitmap()
          : Lake.load(Span.NONE).deleted(schema.table(), vector);
    }

    public boolean isPlaceholder() {
      return file.path().startsWith(schema.table().log());
    }
  }

  /** Its path, once that can be opened on this machine. */
  public Path local(Job job) {
    return volume.fetch(path, tag(), job);
  }

  /** Makes all of them local, several at a time. */
  static void fetch(List<SourceFile> files, Job job) {
    List<SourceFile> remote =
        files.stream().filter(file -> file.volume.isRemote(file.path)).toList();
    Parallel.each(remote, file -> file.local(job));
    remote.forEach(file -> ((Mirror) file.volume).requireCopy(file.path, file.tag()));
  }

  private @Nullable String tag() {
    return part == null ? stamp : null;
  }

  /** All that decides which rows it gives. */
  @Override
  public String toString() {
    return path
        + " "
        + stamp
        + (part == null ? "" : " " + part.schema.key() + " " + part.file.vector());
  }
}
