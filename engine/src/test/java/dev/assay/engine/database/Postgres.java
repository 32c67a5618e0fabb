package dev.assay.engine.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.core.Folders;
import dev.assay.engine.net.Relay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL on loopback, in a temporary folder. */
public final class Postgres implements AutoCloseable {
  public static final String PASSWORD = "open sesame&1";

  // PostgreSQL will not run as root.
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs;
  private final Path folder;
  private final int port;

  public Postgres(Path programs) throws IOException {
    this.programs = programs;
    folder = Files.createTempDirectory("assay-postgres-");
    port = Relay.freePort();
    Files.writeString(folder.resolve("password"), PASSWORD);
    if (ROOT) {
      call(List.of("chown", "-R", "nobody", folder.toString()));
    }
    asOwner(
        "initdb",
        "-D",
        "data",
        "-U",
        "reader",
        "-A",
        "scram-sha-256",
        "--pwfile=password",
        "-E",
        "UTF8",
        "--locale=C",
        "--no-sync");
    asOwner(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "log",
        "-w",
        "start",
        "-o",
        "-p %d -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c log_statement=all"
            .formatted(port));
  }

  /** The folder with initdb: where Debian puts it, or one of the PATH. */
  public static Optional<Path> programs() {
    return Stream.concat(
            Stream.iterate(30, version -> version > 11, version -> version - 1)
                .map(version -> "/usr/lib/postgresql/" + version + "/bin"),
            Stream.of(System.getenv("PATH").split(":")))
        .map(Path::of)
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst();
  }

  public int port() {
    return port;
  }

  /** What a contract's {@code connection} says, with the password in {@code DB_PASSWORD}. */
  public static String connection(int port) {
    return "{type: postgres, host: 127.0.0.1, port: %d, database: postgres, username: reader, password: '${DB_PASSWORD}'}"
        .formatted(port);
  }

  /** What psql prints. */
  public String sql(String sql) {
    return call(List.of(
            programs.resolve("psql").toString(),
            "-XAtq",
            "-v",
            "ON_ERROR_STOP=1",
            "-h",
            "127.0.0.1",
            "-p",
            String.valueOf(port),
            "-U",
            "reader",
            "-d",
            "postgres",
            "-c",
            sql))
        .strip();
  }

  /** Every statement that the server was sent. */
  String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  @Override
  public void close() {
    asOwner("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    Folders.discard(folder);
  }

  private void asOwner(String program, String... arguments) {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    call(command);
  }

  private String call(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("PGPASSWORD", PASSWORD);
    try {
      Process process = builder.start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + ": " + said);
      }
      return said;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
