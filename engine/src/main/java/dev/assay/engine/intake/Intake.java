package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.SqlError;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads files into a batch, in which every record is a row or is malformed. */
public final class Intake {
  // Smaller files are copied into one spool, which costs less than a scan of their own.
  private static final long SMALLEST_IN_PLACE = 1 << 20;

  private final Session session;
  private final Path scratch;
  private final long smallestInPlace;

  /** {@code scratch} is a private folder, which must stay for as long as a batch is used. */
  public Intake(Session session, Path scratch) {
    this(session, scratch, SMALLEST_IN_PLACE);
  }

  Intake(Session session, Path scratch, long smallestInPlace) {
    this.session = session;
    this.scratch = scratch;
    this.smallestInPlace = smallestInPlace;
  }

  /** One that leaves every regular file where it is, however small. */
  public static Intake inPlace(Session session, Path scratch) {
    return new Intake(session, scratch, 0);
  }

  /** What is wrong with the source's format, options or path. It opens no file. */
  public static Optional<Diagnostic> problem(Source source) {
    if (source.feed() != null) {
      return Optional.empty();
    }
    try {
      var _ = Format.named(source);
      var _ = Options.of(source);
      var _ = new Selection(source);
      return Optional.empty();
    } catch (Failure e) {
      return Optional.of(e.diagnostic());
    }
  }

  /** No files give no columns and no rows. */
  public Batch read(Source source, List<SourceFile> files) {
    return flattened(source, files, Long.MAX_VALUE);
  }

  /** Only the first records, for a provisional first paint. Later ones may bring more columns. */
  public Batch head(Source source, List<SourceFile> files, int rows) {
    return flattened(source, files, Math.max(1, rows));
  }

  private Batch flattened(Source source, List<SourceFile> files, long records) {
    if (source.feed() != null) {
      return source.feed().read(session, scratch, records);
    }
    Batch batch = read(source, files, records);
    List<String> names = source.flatten();
    // The JSON reader flattens as it goes.
    if (names == null || files.stream().allMatch(file -> formatOf(source, file) == Format.JSON)) {
      return batch;
    }
    try {
      return new Flattening(session, scratch, source, this::readFlat).apply(batch, names);
    } catch (IOException e) {
      throw Failure.io("write a scratch file", e, Span.NONE);
    } catch (Unreadable e) {
      throw e.in(files.getFirst().path());
    } catch (SqlError e) {
      throw Failure.resource("Cannot read " + source.path() + ": " + e.summary(), source.span());
    }
  }

  private Batch readFlat(Path file) {
    Source source =
        new Source(
            scratch, file.toString(), "jsonl", null, Map.of(), List.of(), List.of(), Span.NONE);
    return read(source, SourceFiles.list(source), Long.MAX_VALUE);
  }

  private Batch read(Source source, List<SourceFile> files, long records) {
    Options options = Options.of(source);
    session
        .job()
        .begin(
            "Reading "
                + (files.size() == 1
                    ? files.getFirst().path().getFileName()
                    : files.size() + " files"));
    try (Landing landing =
        new Landing(
            Files.createTempDirectory(scratch, "batch"),
            session.job(),
            files,
            source.declared(),
            records)) {
      if (!files.isEmpty() && files.getFirst().part() != null) {
        new DeltaReader(session, landing, scratch).read(files);
      } else {
        readFiles(source, options, files, landing);
        if (records == Long.MAX_VALUE) {
          reportPassedOver(source, landing);
        }
      }
      return landing.finish(options.nullValues());
    } catch (IOException e) {
      throw Failure.io("write a scratch file", e, Span.NONE);
    }
  }

  private void readFiles(Source source, Options options, List<SourceFile> files, Landing landing)
      throws IOException {
    List<Format> formats = files.stream().map(file -> formatOf(source, file)).toList();
    SourceFile.fetch(files, session.job());
    JsonReader json =
        formats.contains(Format.JSON) ? new JsonReader(options, landing, source.flatten()) : null;
    for (int next = 0; next < files.size() && landing.wantsMore(); ) {
      int from = next++;
      if (formats.get(from) == Format.PARQUET) {
        while (next < files.size() && formats.get(next) == Format.PARQUET) {
          next++;
        }
        new ParquetReader(session, landing, SourceFiles.root(source))
            .read(files.subList(from, next));
      } else {
        readOne(source, options, files.get(from), formats.get(from), landing, json);
      }
    }
    if (json != null) {
      json.finish();
    }
  }

  private static Format formatOf(Source source, SourceFile file) {
    return file.part() == null ? Format.of(source, file.path()) : Format.PARQUET;
  }

  private void readOne(
      Source source,
      Options options,
      SourceFile file,
      Format format,
      Landing landing,
      @Nullable JsonReader json) {
    Path path = file.path();
    landing.nextFile(format != Format.EXCEL);
    try {
      if (!Files.isRegularFile(path) && Files.exists(path)) {
        throw new Unreadable("It is a pipe or a device, and only files can be read.");
      }
      switch (format) {
        case CSV ->
            new CsvReader(options, landing, smallestInPlace).read(file, Format.word(source, path));
        case JSON -> requireNonNull(json).read(path, Format.word(source, path));
        case TEXT -> Lines.readAsPayload(path, options, landing);
        case EXCEL -> new ExcelReader(options, landing).read(file);
        case PARQUET -> throw new IllegalArgumentException("Parquet files are read together.");
      }
    } catch (Unreadable e) {
      throw e.in(path);
    } catch (EOFException | ZipException _) {
      throw new Unreadable("Its compressed data is damaged or cut short.").in(path);
    } catch (IOException e) {
      String message =
          Failure.io("read " + path.getFileName(), e, Span.NONE).diagnostic().message();
      throw new Failure(Failure.Kind.RESOURCE, Diagnostic.inData(Severity.ERROR, message, path, 1));
    }
  }

  private static void reportPassedOver(Source source, Landing landing) {
    List<Path> others = SourceFiles.passedOver(source);
    if (!others.isEmpty()) {
      String message =
          "Left out %s whose name tells another format or none, such as %s. Set pattern to choose the files."
              .formatted(Skipping.counted(others.size(), "file"), others.getFirst().getFileName());
      landing.note(new Diagnostic(Severity.INFO, message, null, source.span(), null));
    }
  }
}
