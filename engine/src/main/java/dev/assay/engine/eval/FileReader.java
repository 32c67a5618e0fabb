package dev.assay.engine.eval;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Digest;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.script.Invocation;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Reads files through the store, so that unchanged ones are read once. */
public final class FileReader implements Reader {
  /** The key of Parquet metadata that lists masked columns, one to a line. */
  public static final String MASKED = "assay.masked";

  /** Above this, a file is not read again merely because the model names other fields. */
  private static final long LARGE_BYTES = 8L << 20;

  private static final int MAX_ROWS = 1_000_000_000;
  private static final int PROBED_FILES = 64;

  private final Store store;
  private final Session session;
  private final int firstRows;

  FileReader(Store store, Session session, int firstRows) {
    this.store = store;
    this.session = session;
    this.firstRows = firstRows;
  }

  public static boolean isLarge(List<SourceFile> files) {
    return files.stream().mapToLong(SourceFile::size).sum() > LARGE_BYTES;
  }

  @Override
  public Space.Read read(Source source, List<SourceFile> files) {
    Feed feed = source.feed();
    boolean part = firstRows > 0 && (feed != null || isLarge(files));
    String key =
        feed != null
            ? Keys.of(feed.key(), part)
            : Keys.of(
                settingsOf(source, files),
                part || !isLarge(files) || files.size() > PROBED_FILES
                    ? source.declared()
                    : headersOf(source, files),
                part);
    String name =
        feed != null
            ? feed.name()
            : files.size() == 1
                ? String.valueOf(files.getFirst().path().getFileName())
                : files.size() + " files";
    Function<Session, Space> work =
        own ->
            store
                .space(key)
                .orElseGet(
                    () ->
                        store.held(
                                Space.Read.of(
                                    key,
                                    batch(
                                        key,
                                        own,
                                        intake ->
                                            part
                                                ? intake.head(source, files, firstRows)
                                                : intake.read(source, files))))
                            .space);
    Space.Read read =
        (Space.Read)
            store
                .space(key)
                .orElseGet(
                    () ->
                        part
                            ? work.apply(session)
                            : store.loads().await(key, "Reading " + name, session.job(), work));
    if (read.batch().rows() >= MAX_ROWS) {
      throw Failure.resource("A stage can read up to a billion rows at a time.", source.span());
    }
    return read;
  }

  @Override
  public Set<String> maskedColumns(Space.Read read) {
    List<Path> files = read.batch().files();
    if (files.isEmpty()
        || !files.stream()
            .allMatch(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".parquet"))) {
      return Set.of();
    }
    String sql =
        """
        SELECT name FROM (SELECT unnest(string_split(decode(value), chr(10))) AS name FROM parquet_kv_metadata(%s) WHERE key = '%s')
        GROUP BY name HAVING count(*) = %d"""
            .formatted(Sql.files(files), MASKED, files.size());
    return Set.copyOf(
        store.remember(
            Keys.of(MASKED, read.key()), () -> session.query(sql, row -> row.string(0))));
  }

  @Override
  public String hash(SourceFile file) {
    return store
        .remember(Keys.of("hash", file), () -> List.of(Digest.of(file.path(), session.job())))
        .getFirst();
  }

  @Override
  public List<String> answer(Query query) {
    // Evaluators name their session's variables alike, so this one has a session of its own.
    try (Evaluator evaluator = store.evaluator(session.job())) {
      return evaluator.answer(query);
    }
  }

  @Override
  public Space.Read run(Invocation call) {
    if (firstRows > 0) {
      throw Failure.contract("A script never runs on a sample.", call.script().span());
    }
    return store.scripts().of(call, session.job());
  }

  private static String settingsOf(Source source, List<SourceFile> files) {
    List<String> options =
        source.options().entrySet().stream()
            .map(option -> Keys.of(option.getKey(), Keys.of(option.getValue().values().toArray())))
            .sorted()
            .toList();
    return Keys.of(
        files,
        source.path(),
        String.valueOf(source.format()),
        options,
        String.valueOf(source.flatten()));
  }

  /** All that the declared names can change about reading: where each file's header is found. */
  private List<String> headersOf(Source source, List<SourceFile> files) {
    String key = Keys.of("headers", settingsOf(source, files), source.declared());
    return store.remember(
        key,
        () -> {
          try {
            return files.stream()
                .map(
                    file ->
                        batch(key, session, intake -> intake.head(source, List.of(file), 1))
                            .detections()
                            .toString())
                .toList();
          } finally {
            Folders.discard(store.scratchOf(key));
          }
        });
  }

  private Batch batch(String key, Session own, Function<Intake, Batch> read) {
    try {
      Path scratch = Files.createTempDirectory(Files.createDirectories(store.scratchOf(key)), "");
      return read.apply(
          store.cluster().isPresent() ? Intake.inPlace(own, scratch) : new Intake(own, scratch));
    } catch (IOException e) {
      throw Failure.io("make a scratch folder", e, Span.NONE);
    }
  }
}
