package dev.assay.spark;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Cluster;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.spark.client.Server;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.Translator;
import dev.assay.spark.dialect.Value;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Answers the evaluator's questions with Spark jobs, one at a time. */
final class SparkCluster implements Cluster {
  /** What was worked out for the current stage. */
  private record Work(Server server, Path folder, PartFiles files, Spaces spaces, Census census) {}

  private final Map<String, String> variables;
  private final Dialect dialect;
  private final Session session;
  private final Path scratch;
  private final Translator translator;
  private final Refusals refusals;
  private @Nullable Work work;

  SparkCluster(Map<String, String> variables, Dialect dialect, Session session, Path scratch) {
    this.variables = variables;
    this.dialect = dialect;
    this.session = session;
    this.scratch = scratch;
    translator = new Translator(dialect);
    refusals = new Refusals(dialect);
  }

  @Override
  public List<Failure> refusals(Flow flow) {
    return refusals.of(flow);
  }

  @Override
  public String script(Flow flow, Stamp stamp) {
    return Spaces.blaming(flow.stage().span(), () -> Script.of(flow, stamp, dialect));
  }

  @Override
  public void connect() {
    session.job().begin("Connecting to Spark");
    begin(new Server(variables, Settings.ALL, session.job()));
  }

  @Override
  public void expect(Flow flow) {
    for (Rows atom :
        Sets.atoms(flow.stops().stream().flatMap(stop -> Sets.of(stop).stream()).toList())) {
      work().census.expect(atom);
      if (atom instanceof Rows.Where where) {
        work().spaces.expect(where);
      }
    }
  }

  @Override
  public void keep(Space space, Collection<Term> terms) {
    work().spaces.keep(space, terms);
  }

  @Override
  public long count(Rows rows) {
    return Spaces.blaming(Span.NONE, () -> work().census.count(rows));
  }

  @Override
  public RoaringBitmap set(Rows rows) {
    long count = count(rows);
    if (count == 0 || count == count(Rows.all(rows.space()))) {
      return RoaringBitmap.bitmapOfRange(0, count);
    }
    Term id = rows.space().id();
    String sql =
        "SELECT concat(%1$s div 64, ' ', bit_or(shiftleft(1L, int(%1$s %% 64)))) FROM %2$s GROUP BY %1$s div 64"
            .formatted(id, work().spaces.select(rows, List.of(id), List.of()).from());
    RoaringBitmap numbers = new RoaringBitmap();
    for (String line : work().server.run(sql, Span.NONE)) {
      String[] word = line.split(" ", 2);
      int first = Integer.parseInt(word[0]) * Long.SIZE;
      BitSet.valueOf(new long[] {Long.parseLong(word[1])}).stream()
          .forEach(bit -> numbers.add(first + bit));
    }
    return numbers;
  }

  @Override
  public List<String> answer(Query query) {
    Relation rows = work().spaces.query(query);
    Value first = rows.columns().getFirst();
    String text = Spaces.blaming(query.blame(), () -> Translator.text(first));
    return work()
        .server
        .run(
            "SELECT %s FROM %s WHERE %s IS NOT NULL".formatted(text, rows.sorted(), first),
            query.blame());
  }

  @Override
  public List<Path> write(Table table, boolean csv, Span blame) {
    return Spaces.blaming(
        blame,
        () -> {
          Relation rows = work().spaces.select(table.rows(), table.terms(), List.of());
          return csv
              ? work().files.csv(rows, blame)
              : work().files.parquet(rows, table.names(), blame);
        });
  }

  @Override
  public void clear() {
    Folders.discard(work().folder);
    begin(work().server);
  }

  @Override
  public void close() {
    Optional.ofNullable(work).map(Work::server).ifPresent(Server::close);
  }

  private void begin(Server server) {
    Path folder = scratch.resolve(translator.name());
    PartFiles files = new PartFiles(server, session, translator, folder);
    Spaces spaces = new Spaces(translator, files);
    work = new Work(server, folder, files, spaces, new Census(spaces, server));
  }

  private Work work() {
    return requireNonNull(work, "not connected");
  }
}
