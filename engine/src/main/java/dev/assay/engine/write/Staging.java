package dev.assay.engine.write;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Exported files, which are written in full before any of them takes its place. */
public final class Staging implements AutoCloseable {
  private record Move(Path staged, Path place) {}

  private final String folderName = ".assay-staging-" + UUID.randomUUID();
  private final Span blame;
  private final List<Move> moves = new ArrayList<>();

  public Staging(Span blame) {
    this.blame = blame;
  }

  /**
   * Where to write what will become {@code place}: in a private folder, on the same file system.
   */
  public Path stage(Path place) {
    try {
      // A target that is a link to a file stays one.
      Path real = Files.exists(place) ? place.toRealPath() : place;
      if (Files.isDirectory(real)) {
        throw Failure.resource("Cannot write " + place + ": a folder has that name.", blame);
      }
      Path staged =
          Files.createDirectories(real.resolveSibling(folderName))
              .resolve(moves.size() + ".staged");
      moves.add(new Move(staged, real));
      return staged;
    } catch (IOException e) {
      throw Failure.io("write " + place, e, blame);
    }
  }

  public void commit() {
    try {
      for (Move move : moves) {
        try (FileChannel file = FileChannel.open(move.staged, StandardOpenOption.WRITE)) {
          file.force(true);
        }
      }
      for (Move move : moves) {
        Files.move(
            move.staged,
            move.place,
            StandardCopyOption.ATOMIC_MOVE,
            StandardCopyOption.REPLACE_EXISTING);
      }

    } catch (IOException e) {
      throw Failure.io("put the output in its place", e, blame);
    }
  }

  @Override
  public void close() {
    moves.forEach(move -> Folders.discard(move.place.resolveSibling(folderName)));
  }
}
