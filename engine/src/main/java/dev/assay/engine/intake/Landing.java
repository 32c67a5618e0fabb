package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Severity;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.storage.Mirror;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Collects what the readers find, file by file, and makes one batch of it. */
final class Landing implements Closeable {
  private static final int MOST_SCANS = 64;
  private static final int MOST_NOTES = 50;

  /** Consecutive regular files of one shape, which DuckDB reads in one call. */
  private record InPlace(
      String settings, long buffer, List<Integer> columns, int firstFile, List<Path> files) {
    Scan scan() {
      Map<Integer, Scan.Value> values = new HashMap<>();
      for (int field = 0; field < columns.size(); field++) {
        values.put(columns.get(field), new Scan.Value("c" + field, Sql.TEXT));
      }
      String file =
          files.size() == 1
              ? String.valueOf(firstFile)
              : firstFile + " + CAST(file_index AS INTEGER)";
      return Scan.csv(files, settings, buffer, file, values);
    }
  }

  private final Path scratch;
  private final Job job;
  private final long wantedRecords;
  private final List<SourceFile> files;
  private final long totalBytes;
  private final Columns columns;
  private final Places places;
  private final List<Scan> scans = new ArrayList<>();
  private final List<Detection> detections = new ArrayList<>();
  private final List<Diagnostic> notes = new ArrayList<>();
  private @Nullable Spool spool;
  private @Nullable InPlace inPlace;
  private @Nullable Spool rejects;
  private int file = -1;
  private long bytesBefore;
  private long malformed;
  private int ticks;
  private int notesLeftOut;

  /** {@code scratch} is an empty folder. Reading stops after about {@code wantedRecords}. */
  Landing(
      Path scratch, Job job, List<SourceFile> files, List<String> declared, long wantedRecords) {
    this.scratch = scratch;
    this.job = job;
    this.files = files;
    this.wantedRecords = wantedRecords;
    totalBytes = files.stream().mapToLong(SourceFile::size).sum();
    columns = new Columns(declared);
    places = new Places(scratch.resolve("places"));
  }

  Columns columns() {
    return columns;
  }

  /** Moves on to the next file, and gives its index. */
  int nextFile(boolean textual) {
    bytesBefore += file < 0 ? 0 : files.get(file).size();
    file++;
    places.startFile(path(), textual);
    progress(0);
    return file;
  }

  boolean wantsMore() {
    return places.rows() + malformed < wantedRecords;
  }

  /** How many rows are still wanted. */
  long room() {
    return wantedRecords - places.rows() - malformed;
  }

  /** Whether a file may be left in place: all of it is wanted, and the query stays short. */
  boolean takesScans() {
    return wantedRecords == Long.MAX_VALUE && scans.size() < MOST_SCANS;
  }

  /** Begins a row of the current file, whose values go to the spool. */
  Spool addRow(long line) throws IOException {
    if (spool == null) {
      endScan();
      spool = new Spool(scratch.resolve("rows-" + scans.size()));
    }
    places.add(line, 1);
    spool.row(file);
    return spool;
  }

  void addInPlace(String settings, List<Integer> fields, long rows, long firstLine)
      throws IOException {
    if (inPlace == null
        || !inPlace.settings().equals(settings)
        || !inPlace.columns().equals(fields)
        || inPlace.firstFile() + inPlace.files().size() != file) {
      endScan();
      long buffer = Scan.bufferFor(files.get(file).size(), rows);
      inPlace = new InPlace(settings, buffer, fields, file, new ArrayList<>());
    }
    inPlace.files().add(path());
    places.add(firstLine, rows);
  }

  /** Counts rows of the current file that a scan, added later, will give. */
  void count(long rows) throws IOException {
    places.add(1, rows);
  }

  void addScan(Scan scan) throws IOException {
    endScan();
    scans.add(scan);
  }

  void addMalformed(long line, String text, String reason) throws IOException {
    if (rejects == null) {
      rejects = new Spool(scratch.resolve("malformed"));
    }
    rejects.row(file);
    rejects.text(0, Long.toString(line));
    rejects.text(1, text);
    rejects.text(2, reason);
    malformed++;
  }

  void detected(String summary, Map<String, String> options) {
    detections.add(new Detection(path(), summary, options));
  }

  void note(Severity severity, String message, long line) {
    if (notes.stream().filter(note -> note.severity() == severity).count() < MOST_NOTES) {
      notes.add(Diagnostic.inData(severity, message, path(), line));
    } else {
      notesLeftOut++;
    }
  }

  void note(Diagnostic note) {
    notes.add(note);
  }

  void check() {
    job.check();
  }

  /** True once in many calls. */
  boolean isTimeToReport() {
    return (++ticks & 0xFF) == 0;
  }

  /** Any thread may tell how far into the current file it is. */
  void progress(long bytes) {
    job.advance(Math.min(1, (bytesBefore + bytes) / (totalBytes + 1.0)));
  }

  Batch finish(List<String> nullValues) throws IOException {
    endScan();
    if (notesLeftOut > 0) {
      notes.add(
          Diagnostic.inData(
              Severity.INFO, notesLeftOut + " more notes on the files are left out.", path(), 1));
    }
    Union union = new Union(columns, scans, nullValues);
    List<Path> paths = files.stream().map(SourceFile::path).toList();
    return new Batch(
        paths,
        union.columns(),
        places.rows(),
        union.select(),
        union.numbered(),
        scans.stream().allMatch(Scan::isColumnar),
        places,
        malformed,
        malformedSelect(paths),
        pinnable(),
        List.copyOf(notes),
        files.stream().limit(file + 1).filter(each -> each.part() != null).toList());
  }

  @Override
  public void close() throws IOException {
    try (Spool _ = spool;
        Spool _ = rejects) {
      spool = null;
    }
  }

  // Options apply to every file of a source, so only those that all agree on can be pinned.
  private List<Detection> pinnable() {
    Map<String, String> agreed = new LinkedHashMap<>();
    Set<String> disputed = new HashSet<>();
    for (Detection detection : detections) {
      detection
          .options()
          .forEach(
              (key, value) -> {
                if (!agreed.computeIfAbsent(key, _ -> value).equals(value)) {
                  disputed.add(key);
                }
              });
    }
    agreed.keySet().removeAll(disputed);
    Map<String, String> options = Collections.unmodifiableMap(agreed);
    return detections.stream()
        .map(own -> new Detection(own.file(), own.summary(), options))
        .toList();
  }

  private String malformedSelect(List<Path> paths) throws IOException {
    String select =
        "SELECT CAST(%s AS VARCHAR) AS file, CAST(%s AS BIGINT) AS line, CAST(%s AS VARCHAR) AS text, CAST(%s AS VARCHAR) AS reason %s";
    if (rejects == null) {
      return select.formatted("NULL", "NULL", "NULL", "NULL", "WHERE false");
    }
    Scan scan = rejects.finish();
    IntFunction<String> value = column -> requireNonNull(scan.values().get(column)).sql();
    String names =
        paths.stream().map(path -> Sql.text(Mirror.nameOf(path))).collect(joining(", ", "[", "]"));
    return select.formatted(
        names + "[" + scan.file() + " + 1]",
        value.apply(0),
        value.apply(1),
        value.apply(2),
        "FROM " + scan.from());
  }

  private void endScan() throws IOException {
    if (spool != null) {
      scans.add(spool.finish());
      spool = null;
    } else if (inPlace != null) {
      scans.add(inPlace.scan());
      inPlace = null;
    }
  }

  private Path path() {
    return files.get(file).path();
  }
}
