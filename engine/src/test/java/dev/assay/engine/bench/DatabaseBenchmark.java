package dev.assay.engine.bench;

import com.sun.management.GarbageCollectionNotificationInfo;
import dev.assay.engine.Project;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.database.Postgres;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/**
 * Times a PostgreSQL table's way into typed columns, and a whole run from it to Parquet, beside
 * psql's COPY to a CSV file. Arguments: numbers of rows.
 */
public final class DatabaseBenchmark {
  private static String table(long rows) {
    return """
      CREATE TABLE t AS SELECT n::int8 AS id, 'Customer ' || n %% 50021 AS name, 'user.' || n || '@example.org' AS email,
        (ARRAY['free', 'basic', 'gold'])[n %% 3 + 1] AS plan, (n %% 99991 / 100.0)::numeric(12,2) AS spend, n %% 7 = 0 AS active,
        DATE '2020-01-01' + n %% 1500 AS joined, TIMESTAMPTZ '2024-01-01' + n * interval '1.001 second' AS updated_at
      FROM generate_series(1, %d) n"""
        .formatted(rows);
  }

  private DatabaseBenchmark() {}

  public static void main(String[] sizes) throws IOException {
    AtomicLong heap = watchHeap();
    Path folder = Files.createTempDirectory("assay-bench-");
    Project project = new Project(folder, Map.of("DB_PASSWORD", Postgres.PASSWORD));
    try (Postgres server = new Postgres(Postgres.programs().orElseThrow())) {
      String contract =
          Project.completed(
              "source: {table: t, connection: " + Postgres.connection(server.port()) + "}");
      System.out.println("      rows   COPY   read  ratio    run  ratio  heap after collections");
      for (String size : sizes) {
        long rows = Long.parseLong(size);
        server.sql("DROP TABLE IF EXISTS t; " + table(rows));
        server.sql("VACUUM t");
        double copy = best(() -> server.sql("\\copy t TO 'rows.csv' CSV"));
        System.gc();
        heap.set(0);
        double read = best(() -> read(project, contract));
        double run = best(() -> require(project.report(contract), rows));
        System.out.printf(
            Locale.ROOT,
            "%,10d %5.2fs %5.2fs %5.2fx %5.2fs %5.2fx %4d MB%n",
            rows,
            copy,
            read,
            read / copy,
            run,
            run / copy,
            heap.get() >> 20);
      }
    } finally {
      Folders.discard(folder);
    }
  }

  private static void read(Project project, String contract) {
    Plan plan = new Planner(project.variables()).plan(project.contract(), contract, Selection.ALL);
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      Batch batch = plan.feeds().getFirst().read(session, database.scratch(), Long.MAX_VALUE);
      session.execute("CREATE TABLE t AS " + batch.select());
    }
  }

  private static void require(Report report, long rows) {
    if (report.failure() != null || report.stages().getFirst().counts().good() != rows) {
      throw new IllegalStateException(report.diagnostics().toString());
    }
  }

  private static double best(Runnable work) {
    return DoubleStream.generate(
            () -> {
              long began = System.nanoTime();
              work.run();
              return (System.nanoTime() - began) / 1e9;
            })
        .limit(3)
        .min()
        .orElseThrow();
  }

  /** The most that a collection has left on the heap. */
  private static AtomicLong watchHeap() {
    AtomicLong peak = new AtomicLong();
    List<String> pools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener(
              (event, _) -> {
                var after =
                    GarbageCollectionNotificationInfo.from((CompositeData) event.getUserData())
                        .getGcInfo()
                        .getMemoryUsageAfterGc();
                peak.accumulateAndGet(
                    pools.stream().mapToLong(pool -> after.get(pool).getUsed()).sum(), Math::max);
              },
              null,
              null);
    }
    return peak;
  }
}
