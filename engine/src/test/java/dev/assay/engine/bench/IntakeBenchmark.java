package dev.assay.engine.bench;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Times loading files into a table, beside DuckDB's own unchecked reader where it has one. Give it
 * the paths, and a small heap such as -Xmx128m to show that memory does not grow with a file.
 */
public final class IntakeBenchmark {
  private static final int ROUNDS = 3;

  private IntakeBenchmark() {}

  public static void main(String[] paths) throws IOException {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      for (String path : paths) {
        double[] own = new double[ROUNDS];
        double[] bare = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
          Path scratch = Files.createTempDirectory(database.scratch(), "benchmark");
          Source source =
              new Source(Path.of("."), path, null, null, Map.of(), null, List.of(), Span.NONE);
          own[round] =
              seconds(
                  session,
                  () ->
                      new Intake(session, scratch).read(source, SourceFiles.list(source)).select());
          Folders.discard(scratch);
          bare[round] =
              path.endsWith(".xlsx")
                  ? Double.NaN
                  : seconds(session, () -> bareQuery(Path.of(path)));
        }
        System.out.printf(
            Locale.ROOT,
            "%s: %.2f s, bare %.2f s (medians of %d)%n",
            path,
            median(own),
            median(bare),
            ROUNDS);
      }
    }
  }

  private static String bareQuery(Path file) {
    String reader =
        file.toString().endsWith(".csv")
            ? "read_csv(%s, all_varchar = true, ignore_errors = true)"
            : "read_json(%s)";
    return "FROM " + reader.formatted(Sql.file(file));
  }

  private static double seconds(Session session, Supplier<String> query) {
    long start = System.nanoTime();
    session.execute("CREATE TABLE loaded AS " + query.get());
    double seconds = (System.nanoTime() - start) / 1e9;
    session.execute("DROP TABLE loaded");
    return seconds;
  }

  private static double median(double[] times) {
    Arrays.sort(times);
    return times[times.length / 2];
  }
}
