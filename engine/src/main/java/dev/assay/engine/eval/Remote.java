package dev.assay.engine.eval;

import dev.assay.engine.core.Connectors;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A store's cluster. Until it is connected, the few questions of a check are answered here. */
final class Remote implements AutoCloseable {
  private static final String SCRATCH = "ASSAY_SPARK_SCRATCH";

  private final Cluster cluster;
  private final Session session;
  private final Path shared;
  private boolean connected;

  /** {@code folder} is one that the cluster sees too. */
  Remote(Map<String, String> variables, Path folder, Session session, DuckDialect.Memory memory) {
    this.session = session;
    shared =
        Path.of(variables.getOrDefault(SCRATCH, folder.toString()))
            .toAbsolutePath()
            .resolve(".assay-scratch-" + UUID.randomUUID());
    cluster =
        Connectors.load("spark", Cluster.Connector.class, Span.NONE)
            .open(variables, new DuckDialect(session, memory, true), session, shared);
  }

  Cluster cluster() {
    return cluster;
  }

  void connect() {
    cluster.connect();
    connected = true;
  }

  boolean isConnected() {
    return connected;
  }

  /** For the clean copies of files that no engine can read as they are. */
  Path scratch() {
    return shared;
  }

  @Override
  public void close() {
    try (session) {
      cluster.close();
    } finally {
      Folders.discard(shared);
    }
  }
}
