package dev.assay.engine.write;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Saves a file beside a contract's own: in full or not at all, and never over one that it uses. */
public final class Export {
  /** Fills a new file, and gives the number of rows in it. */
  public interface Content {
    long writeTo(Path file) throws IOException;
  }

  private Export() {}

  /** Gives the number of rows written. */
  public static long write(Plan plan, Path file, Content content) {
    Path place = file.toAbsolutePath().normalize();
    if (Stream.of(place, real(place)).anyMatch(path -> isUsed(plan, path))) {
      throw Failure.contract(
          "The contract reads or writes " + place + ". Export to another place.", Span.NONE);
    }
    return write(place, content);
  }

  /** For a file that no contract has a claim on. */
  public static long write(Path file, Content content) {
    try (Staging staging = new Staging(Span.NONE)) {
      long written = content.writeTo(staging.stage(file.toAbsolutePath().normalize()));
      staging.commit();
      return written;
    } catch (IOException e) {
      throw Failure.io("write " + file, e, Span.NONE);
    }
  }

  public static Content text(String text) {
    return file -> {
      Files.writeString(file, text);
      return 0;
    };
  }

  private static boolean isUsed(Plan plan, Path place) {
    return place.equals(plan.file())
        || plan.stages().stream()
            .anyMatch(
                stage ->
                    (stage.target() != null
                            && stage.target().places().stream().anyMatch(place::startsWith))
                        || stage.reads().stream()
                            .anyMatch(source -> SourceFiles.wouldRead(source, place)));
  }

  private static Path real(Path place) {
    try {
      return place.toRealPath();
    } catch (IOException _) {
      return place;
    }
  }
}
