package dev.assay.engine.eval;

import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * Evaluates spaces, terms and sets of rows away from this process, for one run. Contracts are bound
 * here all the same. Paths mean the same files there as here.
 */
public interface Cluster extends AutoCloseable {
  /** What a connector provides. */
  interface Connector {
    /** Opens no connection yet. {@code scratch} is a folder that the cluster sees too. */
    Cluster open(Map<String, String> variables, Dialect dialect, Session session, Path scratch);
  }

  /** The parts of a flow that would not mean the same there. It needs no connection. */
  List<Failure> refusals(Flow flow);

  /**
   * SQL of the cluster's own that gives a flow's good and quarantined rows. It needs no connection.
   * The values of the flow's stamp are left for whoever runs it.
   */
  String script(Flow flow, Stamp stamp);

  void connect();

  /** Hears of a flow before it is counted, so that one pass can serve all of its rules. */
  void expect(Flow flow);

  /** Hears that these terms will be needed. */
  void keep(Space space, Collection<Term> terms);

  long count(Rows rows);

  /** The numbers of the rows. */
  RoaringBitmap set(Rows rows);

  /** The first column of a query's rows as text, nulls left out. */
  List<String> answer(Query query);

  /**
   * Writes rows into a scratch folder of their own: as CSV without a header, or as Parquet with one
   * more column at the end.
   *
   * @return the files in the rows' order; at least one
   */
  List<Path> write(Table table, boolean csv, Span blame);

  /** Frees all that was worked out. */
  void clear();

  @Override
  void close();
}
