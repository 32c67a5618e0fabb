package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * Where each row of a batch was read. Only the rows at which the count of lines jumps are noted,
 * and all but the latest page of those is on disk, so memory does not grow with a file.
 */
final class Places implements LongFunction<Origin> {
  private static final int PAGE_JUMPS = 4096;
  private static final int PAGE_BYTES = 2 * PAGE_JUMPS * Long.BYTES;

  private record Start(Path file, boolean textual) {}

  private final Path store;
  private final TreeMap<Long, Start> starts = new TreeMap<>();
  private final TreeMap<Long, Integer> pages = new TreeMap<>();
  private final ByteBuffer latest = ByteBuffer.allocate(PAGE_BYTES);
  private long rows;
  private long nextLine;

  Places(Path store) {
    this.store = store;
  }

  long rows() {
    return rows;
  }

  void startFile(Path file, boolean textual) {
    starts.put(rows, new Start(file, textual));
  }

  /** Notes rows that stand on consecutive lines. */
  void add(long firstLine, long count) throws IOException {
    if (firstLine != nextLine && count > 0) {
      if (!latest.hasRemaining()) {
        Files.write(store, latest.array(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        latest.clear();
      }
      if (latest.position() == 0) {
        pages.put(rows, pages.size());
      }
      latest.putLong(rows).putLong(firstLine);
    }
    rows += count;
    nextLine = count > 0 ? firstLine + count : nextLine;
  }

  @Override
  public Origin apply(long row) {
    Objects.checkIndex(row, rows);
    LongBuffer jumps = page(requireNonNull(pages.floorEntry(row)).getValue());
    int at = 0;
    while (at + 2 < jumps.limit() && jumps.get(at + 2) <= row) {
      at += 2;
    }
    Start start = requireNonNull(starts.floorEntry(row)).getValue();
    return new Origin(start.file(), jumps.get(at + 1) + row - jumps.get(at), start.textual());
  }

  private LongBuffer page(int index) {
    if (index == pages.size() - 1) {
      return latest.duplicate().flip().asLongBuffer();
    }
    try (var in = Files.newInputStream(store)) {
      in.skipNBytes((long) index * PAGE_BYTES);
      return ByteBuffer.wrap(in.readNBytes(PAGE_BYTES)).asLongBuffer();
    } catch (IOException e) {
      throw Failure.io("read a scratch file", e, Span.NONE);
    }
  }
}
