package dev.assay.spark;

import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Cluster;
import dev.assay.engine.expr.Dialect;
import java.nio.file.Path;
import java.util.Map;

/** The engine finds this through the service loader. */
public final class SparkConnector implements Cluster.Connector {
  @Override
  public Cluster open(
      Map<String, String> variables, Dialect dialect, Session session, Path scratch) {
    return new SparkCluster(variables, dialect, session, scratch);
  }
}
