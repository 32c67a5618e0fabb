package dev.assay.engine.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Lock;
import dev.assay.engine.duck.Session;
import dev.assay.engine.ledger.Digest;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Json;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.plan.LogPlace;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.storage.Mirror;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The DuckDB table with a row for each stage of each run. An entry first becomes a file in a folder
 * beside it, as part of its commit, and moves into the table when no other program has that open.
 */
record RunLog(LogPlace place) {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** How DuckDB says, on Unix and on Windows, that another process has the file. */
  private static final Pattern IN_USE =
      Pattern.compile("Could not set lock on file|File is already open in");

  private static final List<Field> FIELDS =
      List.of(
          Field.of("run_id", Sql.TEXT, Entry::runId),
          Field.of("stage", Sql.TEXT, Entry::stage),
          Field.of("mode", Sql.TEXT, Entry::mode),
          Field.of("status", Sql.TEXT, Entry::status),
          Field.of("message", Sql.TEXT, Entry::message),
          Field.of("started_at", "TIMESTAMPTZ", Entry::started),
          Field.of("finished_at", "TIMESTAMPTZ", Entry::finished),
          Field.count("source"),
          Field.count("malformed"),
          Field.count("deduplicated"),
          Field.count("filtered"),
          Field.count("reshaped"),
          Field.count("total"),
          Field.count("good"),
          Field.of("counts_bad", Sql.BIGINT, entry -> entry.count("quarantined")),
          Field.of("contract", Sql.TEXT, Entry::contractFile),
          Field.of("target", Sql.TEXT, Entry::target),
          new Field("entry", Sql.TEXT, Logged::json),
          new Field("entry_sha256", Sql.TEXT, Logged::sha256),
          Field.of("format_version", "INTEGER", Entry::format));

  /** An entry as it was written, with the hash by which its target's chain knows it. */
  record Logged(Entry entry, String json, String sha256) {
    static final Comparator<Logged> OLDEST_FIRST =
        Comparator.comparing(logged -> Instant.parse(logged.entry.finished()));

    static Logged of(byte[] bytes, Path origin) {
      return new Logged(
          Json.parse(bytes, Entry.class, origin),
          new String(bytes, StandardCharsets.UTF_8),
          Digest.of(bytes));
    }
  }

  /** A column of the table, and what an entry puts into it. */
  private record Field(String name, String type, Function<Logged, Object> value) {
    static Field of(String name, String type, Function<Entry, Object> value) {
      return new Field(name, type, value.compose(Logged::entry));
    }

    static Field count(String name) {
      return of("counts_" + name, Sql.BIGINT, entry -> entry.count(name));
    }

    String definition() {
      return name + " " + type;
    }
  }

  /** A path as entries hold it. */
  String nameOf(Path file) {
    String address = Mirror.nameOf(file);
    return address.startsWith(Mirror.SCHEME)
        ? address
        : Ledger.nameFrom(place.file().resolveSibling(""), file);
  }

  /** The file in which an entry waits. */
  Path slotFor(Entry entry) {
    return waiting()
        .resolve(prefix() + Keys.of(entry.runId(), entry.stage(), entry.started()) + ".json");
  }

  /** Logs a stage that stored nothing. */
  void add(Entry entry) {
    Path slot = slotFor(entry);
    Path part = slot.resolveSibling(slot.getFileName() + ".part");
    try {
      Files.createDirectories(waiting());
      Files.move(Files.write(part, Json.bytes(entry)), slot, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Folders.discard(part);
      throw Failure.io("write the run log " + place.file(), e, place.span());
    }
  }

  /** Moves the waiting entries into the table. */
  void flush(Session session) {
    locked(
        "write",
        () -> {
          Map<Path, Logged> entries = waitingEntries();
          if (!entries.isEmpty()) {
            // A file that a killed run had only begun would never open again, so a new one is made
            // under another name.
            Path file = Files.exists(place.file()) ? place.file() : waiting().resolve("new.duckdb");
            Folders.discard(waiting().resolve("new.duckdb"));
            Folders.discard(waiting().resolve("new.duckdb.wal"));
            // The storage version is the one that every DuckDB 1.x client opens.
            attached(
                session, file, "STORAGE_VERSION 'v1.0.0'", () -> insert(session, entries.values()));
            if (!file.equals(place.file())) {
              Files.move(file, place.file(), StandardCopyOption.ATOMIC_MOVE);
            }
            entries.keySet().forEach(Folders::discard);
          }
        });
  }

  /** Waiting entries are included. */
  Set<Logged> read(Session session) {
    Set<Logged> entries = new LinkedHashSet<>();
    locked(
        "read",
        () -> {
          entries.addAll(waitingEntries().values());
          if (Files.exists(place.file())) {
            attached(session, place.file(), "READ_ONLY", () -> entries.addAll(stored(session)));
          }
        });
    return entries;
  }

  private List<Logged> stored(Session session) {
    boolean exists =
        session.query("SHOW TABLES FROM log", row -> row.string(0)).stream()
            .anyMatch(place.table()::equalsIgnoreCase);
    if (!exists || !columns(session).contains("entry")) {
      return List.of();
    }
    return session.query(
        "SELECT entry FROM " + table() + " WHERE entry IS NOT NULL",
        row -> Logged.of(row.string(0).getBytes(StandardCharsets.UTF_8), place.file()));
  }

  private void insert(Session session, Collection<Logged> entries) {
    session.execute(
        "CREATE TABLE IF NOT EXISTS " + table() + " (" + listed(Field::definition) + ")");
    Set<String> present = columns(session);
    // Another tool may log to the same table.
    FIELDS.stream()
        .filter(field -> !present.contains(field.name))
        .forEach(
            field ->
                session.execute("ALTER TABLE " + table() + " ADD COLUMN " + field.definition()));
    String sql =
        "INSERT INTO %1$s (%2$s) SELECT %3$s WHERE NOT EXISTS (FROM %1$s WHERE entry_sha256 = ?)"
            .formatted(table(), listed(Field::name), listed(field -> "?::" + field.type));
    for (Logged logged : entries.stream().sorted(Logged.OLDEST_FIRST).toList()) {
      Stream<Object> values = FIELDS.stream().map(field -> field.value.apply(logged));
      session.execute(sql, Stream.concat(values, Stream.of(logged.sha256)).toArray());
    }
  }

  private static String listed(Function<Field, String> sql) {
    return FIELDS.stream().map(sql).collect(joining(", "));
  }

  private Set<String> columns(Session session) {
    return session.describe("FROM " + table()).stream()
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  private Map<Path, Logged> waitingEntries() throws IOException {
    Map<Path, Logged> entries = new TreeMap<>();
    if (Files.isDirectory(waiting())) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(waiting(), prefix() + "*.json")) {
        for (Path file : files) {
          entries.put(file, Logged.of(Files.readAllBytes(file), file));
        }
      }
    }
    return entries;
  }

  private interface Work {
    void run() throws IOException;
  }

  private void locked(String verb, Work work) {
    String attempt = verb + " the run log " + place.file();
    Optional<Lock> lock = Optional.empty();
    try {
      // Where nobody can write, there is nobody to keep out.
      if (Files.isWritable(waiting())) {
        lock =
            Optional.of(
                Lock.take(waiting(), "lock", PATIENCE)
                    .orElseThrow(
                        () ->
                            Failure.resource(
                                "Cannot " + attempt + ": another run is using it.", place.span())));
      }
      work.run();
    } catch (IOException e) {
      throw Failure.io(attempt, e, place.span());
    } catch (SqlError e) {
      String cause =
          IN_USE.matcher(e.getMessage()).find() ? "another program has it open." : e.summary();
      throw Failure.resource("Cannot " + attempt + ": " + cause, place.span());
    } finally {
      lock.ifPresent(Lock::close);
    }
  }

  private static void attached(Session session, Path file, String option, Runnable work) {
    session.execute(
        "ATTACH " + Sql.text(file.toString()) + " AS log (TYPE duckdb, " + option + ")");
    try {
      work.run();
    } finally {
      session.execute("DETACH log");
    }
  }

  private String table() {
    return "log." + Sql.name(place.table());
  }

  private String prefix() {
    return Keys.of(place.table().toLowerCase(Locale.ROOT)) + "-";
  }

  Path waiting() {
    return place.file().resolveSibling("." + place.file().getFileName() + ".waiting");
  }
}
