package dev.assay.engine.database;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.trust.Secrets;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table or a query.
 *
 * @param moment a database does not tell when it changes, so its rows are read once for each moment
 * @param connection where the contract names the server
 * @param span where it names the rows
 */
public record DatabaseFeed(
    Drivers drivers,
    Server server,
    Extract extract,
    @Nullable Floor floor,
    Instant moment,
    Span connection,
    Span span)
    implements Feed {
  public DatabaseFeed at(Instant now, @Nullable Floor least) {
    return new DatabaseFeed(drivers, server, extract, least, now, connection, span);
  }

  @Override
  public String key() {
    return Keys.of(server.url(), server.properties(), extract, String.valueOf(floor), moment);
  }

  @Override
  public String name() {
    return server.address() + "/" + extract.name();
  }

  @Override
  public Batch read(Session session, Path scratch, long records) {
    Job job = session.job();
    job.begin("Connecting to " + server.address());
    Connection open;
    try {
      open = drivers.connect(server, connection);
    } catch (SQLException e) {
      throw Failure.resource(
          "Cannot connect to " + server.address() + ": " + reason(e), connection);
    }
    try (Transfer transfer = new Transfer(open, this, job)) {
      return job.during(transfer, () -> read(transfer, scratch.resolve("rows"), records, job));
    }
  }

  private Batch read(Transfer transfer, Path file, long records, Job job) {
    try {
      return transfer.into(file, records);
    } catch (SQLException e) {
      job.check();
      // Class 42 is a wrong name or wrong syntax, but for a missing privilege.
      String state = String.valueOf(e.getSQLState());
      boolean wrong =
          (state.startsWith("42") && !state.equals("42501")) || state.matches("S000[12]|25006");
      throw new Failure(
          wrong ? Failure.Kind.CONTRACT : Failure.Kind.RESOURCE,
          Diagnostic.error("Cannot read " + name() + ": " + reason(e), span));
    } catch (IOException e) {
      throw Failure.io("write a scratch file", e, span);
    }
  }

  private String reason(SQLException e) {
    String said =
        e.getCause() instanceof UnknownHostException
            ? "there is no such host."
            : "08006".equals(e.getSQLState())
                ? "the connection was lost."
                : String.valueOf(e.getMessage())
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceFirst("^(ERROR|FATAL): ", "");
    return Secrets.NONE.and(server.secrets()).hide(said.endsWith(".") ? said : said + ".");
  }
}
