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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The DuckDB table with a row for each stage of each run. An entry first becomes a file in a folder
 * beside it, as part of its commit, and moves into the table when no other program has that open.
 */
record RunLog(LogPlace place) {
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final List<String> COUNTS =
      List.of("source", "malformed", "deduplicated", "filtered", "reshaped", "total", "good");
  private static final List<String> COLUMNS =
      Stream.of(
              Stream.of(
                  "run_id VARCHAR",
                  "stage VARCHAR",
                  "mode VARCHAR",
                  "status VARCHAR",
                  "message VARCHAR",
                  "started_at TIMESTAMPTZ",
                  "finished_at TIMESTAMPTZ"),
              COUNTS.stream().map(name -> "counts_" + name + " BIGINT"),
              Stream.of(
                  "counts_bad BIGINT",
                  "contract VARCHAR",
                  "target VARCHAR",
                  "entry VARCHAR",
                  "entry_sha256 VARCHAR",
                  "format_version INTEGER"))
          .flatMap(Function.identity())
          .toList();

  /** An entry, with the hash by which its target's chain knows it. */
  record Logged(Entry entry, String sha256) {}

  /** A path as entries hold it. */
  String nameOf(Path file) {
    String address = Mirror.nameOf(file);
    return address.startsWith(Mirror.SCHEME) ? address : new Ledger(place.file()).nameOf(file);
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
          Map<Path, byte[]> entries = waitingEntries();
          if (!entries.isEmpty()) {
            // A file that a killed run had only begun would never open again, so a new one is made
            // under another name.
            Path file = Files.exists(place.file()) ? place.file() : waiting().resolve("new.duckdb");
            Folders.discard(waiting().resolve("new.duckdb"));
            Folders.discard(waiting().resolve("new.duckdb.wal"));
            // The storage version is the one that every DuckDB 1.x client opens.
            attached(session, file, "STORAGE_VERSION 'v1.0.0'", () -> insert(session, entries));
            if (!file.equals(place.file())) {
              Files.move(file, place.file(), StandardCopyOption.ATOMIC_MOVE);
            }
            entries.keySet().forEach(Folders::discard);
          }
        });
  }

  /** Oldest first, waiting ones included. */
  List<Logged> read(Session session) {
    Map<String, Logged> entries = new HashMap<>();
    Consumer<byte[]> take =
        bytes ->
            entries.computeIfAbsent(
                Digest.of(bytes),
                sha256 -> new Logged(Json.parse(bytes, Entry.class, place.file()), sha256));
    locked(
        "read",
        () -> {
          waitingEntries().values().forEach(take);
          if (Files.exists(place.file())) {
            attached(
                session,
                place.file(),
                "READ_ONLY",
                () -> {
                  boolean exists =
                      session.query("SHOW TABLES FROM log", row -> row.string(0)).stream()
                          .anyMatch(place.table()::equalsIgnoreCase);
                  if (exists && columns(session).contains("entry")) {
                    session
                        .query(
                            "SELECT entry FROM " + table() + " WHERE entry IS NOT NULL",
                            row -> row.string(0).getBytes(StandardCharsets.UTF_8))
                        .forEach(take);
                  }
                });
          }
        });
    return entries.values().stream()
        .sorted(Comparator.comparing(logged -> Instant.parse(logged.entry.finished())))
        .toList();
  }

  private void insert(Session session, Map<Path, byte[]> entries) {
    session.execute(
        "CREATE TABLE IF NOT EXISTS " + table() + " (" + String.join(", ", COLUMNS) + ")");
    Set<String> present = columns(session);
    // Another tool may log to the same table.
    COLUMNS.stream()
        .filter(column -> !present.contains(nameIn(column)))
        .forEach(column -> session.execute("ALTER TABLE " + table() + " ADD COLUMN " + column));
    String sql =
        "INSERT INTO %1$s (%2$s) SELECT %3$s WHERE NOT EXISTS (FROM %1$s WHERE entry_sha256 = ?)"
            .formatted(
                table(),
                COLUMNS.stream().map(RunLog::nameIn).collect(joining(", ")),
                COLUMNS.stream()
                    .map(column -> "?::" + column.substring(column.indexOf(' ') + 1))
                    .collect(joining(", ")));
    entries.entrySet().stream()
        .map(entry -> values(entry.getValue(), entry.getKey()))
        .sorted(
            Comparator.comparing(
                values ->
                    Instant.parse((String) values.get(COLUMNS.indexOf("finished_at TIMESTAMPTZ")))))
        .forEach(values -> session.execute(sql, values.toArray()));
  }

  private static List<Object> values(byte[] bytes, Path file) {
    Entry entry = Json.parse(bytes, Entry.class, file);
    List<Object> values =
        new ArrayList<>(
            List.of(
                entry.runId(),
                entry.stage(),
                entry.mode(),
                entry.status(),
                entry.message(),
                entry.started(),
                entry.finished()));
    COUNTS.forEach(name -> values.add(entry.count(name)));
    String sha256 = Digest.of(bytes);
    values.addAll(
        List.of(
            entry.count("quarantined"),
            entry.contractFile(),
            entry.target(),
            new String(bytes, StandardCharsets.UTF_8),
            sha256,
            entry.format(),
            sha256));
    return values;
  }

  private static String nameIn(String column) {
    return column.substring(0, column.indexOf(' '));
  }

  private Set<String> columns(Session session) {
    return session.describe("FROM " + table()).stream()
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  private Map<Path, byte[]> waitingEntries() throws IOException {
    Map<Path, byte[]> entries = new TreeMap<>();
    if (Files.isDirectory(waiting())) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(waiting(), prefix() + "*.json")) {
        for (Path file : files) {
          entries.put(file, Files.readAllBytes(file));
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
          e.summary().toLowerCase(Locale.ROOT).contains("lock")
              ? "another program has it open."
              : e.summary();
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
