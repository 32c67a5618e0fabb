package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Severity;
import dev.assay.engine.intake.JsonRecord.JsonKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON Lines, or a document of objects in an array or one after another. */
final class JsonReader {
  private static final int SAMPLE_BYTES = 1 << 16;

  // One such slip would cost a whole document, and neither leaves doubt about a value.
  private static final JsonFactory DOCUMENTS =
      JsonRecord.PARSERS
          .rebuild()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final Options options;
  private final Landing landing;
  private final JsonRecord record;
  private final long[] lastUse = new long[Limits.COLUMNS];
  private final long[] order = new long[Limits.COLUMNS];
  private long rows;

  JsonReader(Options options, Landing landing, @Nullable List<String> flatten) {
    this.options = options;
    this.landing = landing;
    record = new JsonRecord(flatten);
  }

  void read(Path file, String formatWord) throws IOException {
    try (TextWindow text = TextWindow.open(file, options.encoding())) {
      boolean lines =
          options.skippedRows() > 0
              || options.skipFooter() > 0
              || isLines(text, !formatWord.equals("json"));
      landing.detected(
          Lines.summary(text, options, lines ? "JSON Lines" : "JSON"), Lines.pinned(options));
      long before = rows;
      if (lines) {
        Lines.each(text, options, landing, this::line);
      } else {
        document(text, file);
      }
      if (rows == before + 1 && record.holdsListOfObjects() && landing.wantsMore()) {
        landing.note(
            Severity.INFO,
            "The file is one object, and so one row. An explode step gives a row for each item of a list in it.",
            1);
      }
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  // Names mislead both ways, so the first lines decide.
  private static boolean isLines(TextWindow text, boolean namedSo) {
    int length = Math.min(SAMPLE_BYTES, text.limit() - text.position());
    List<String> lines =
        new String(text.bytes(), text.position(), length, StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.isBlank())
            .map(String::stripTrailing)
            .limit(20)
            .toList();
    String first = lines.isEmpty() ? "" : lines.getFirst().strip();
    if (first.startsWith("[")) {
      return lines.size() > 1 && first.endsWith("]") && lines.get(1).startsWith("{");
    }
    return lines.stream().anyMatch(line -> line.startsWith("{") && line.endsWith("}"))
        || (lines.size() == 1 && first.startsWith("{"))
        || (namedSo && !first.equals("{"));
  }

  private void line(Cells line) throws IOException {
    String fault;
    try (JsonParser parser =
        JsonRecord.PARSERS.createParser(
            ObjectReadContext.empty(), line.bytes(), 0, line.writtenLength())) {
      if (parser.nextToken() == null) {
        fault = "It is not valid JSON.";
      } else {
        record.read(parser, line.line());
        fault =
            parser.nextToken() == null
                ? record.cells().fault()
                : "It holds more than one JSON value.";
      }
    } catch (StreamConstraintsException _) {
      throw pastLimit(line.line());
    } catch (JacksonException e) {
      // Jackson's own message quotes the text, which may be masked.
      int column = e.getLocation() == null ? -1 : e.getLocation().getColumnNr();
      fault = "It is not valid JSON" + (column > 0 ? " near column " + column : "") + ".";
    }
    if (fault == null) {
      land();
    } else {
      landing.addMalformed(line.line(), line.writtenText(), fault);
    }
  }

  private void document(TextWindow text, Path file) throws IOException {
    try (JsonParser parser = DOCUMENTS.createParser(ObjectReadContext.empty(), text.asStream());
        Excerpts excerpts = new Excerpts(file, options)) {
      try {
        JsonToken token;
        while (landing.wantsMore() && (token = parser.nextToken()) != null) {
          boolean outerArray =
              token == JsonToken.END_ARRAY
                  || (token == JsonToken.START_ARRAY
                      && parser.streamReadContext().getNestingDepth() == 1);
          if (!outerArray) {
            element(parser, excerpts);
          }
          if (landing.isTimeToReport()) {
            landing.progress(text.bytesRead());
          }
        }
      } catch (StreamConstraintsException _) {
        throw pastLimit(parser.currentLocation().getLineNr());
      } catch (JacksonIOException e) {
        throw e.getCause();
      } catch (JacksonException _) {
        var place = parser.currentLocation();
        throw new Unreadable(
            "It is not valid JSON near column "
                + place.getColumnNr()
                + ", and the records behind that cannot be told apart.",
            place.getLineNr());
      }
    }
  }

  private void element(JsonParser parser, Excerpts excerpts) throws IOException {
    var start = parser.currentTokenLocation();
    boolean object = parser.currentToken() == JsonToken.START_OBJECT;
    record.read(parser, start.getLineNr());
    String fault = record.cells().fault();
    if (fault == null) {
      land();
    } else {
      String text =
          object
              ? excerpts.between(start.getByteOffset(), parser.currentLocation().getByteOffset())
              : record.cells().text(0);
      landing.addMalformed(start.getLineNr(), text, fault);
    }
  }

  private void land() throws IOException {
    Cells cells = record.cells();
    rows++;
    int count = 0;
    for (int cell = 0; cell < cells.count(); cell++) {
      JsonKey key = record.key(cell);
      if (record.kind(cell) != null) {
        order[count++] = (long) column(key, cells.line()) << 32 | cell;
      } else if (key.column < 0 && key.children.isEmpty()) {
        column(key, cells.line());
      }
    }
    Arrays.sort(order, 0, count);
    Spool spool = landing.addRow(cells.line());
    for (int i = 0; i < count; i++) {
      int cell = (int) order[i];
      spool.value(
          (int) (order[i] >> 32),
          requireNonNull(record.kind(cell)),
          cells.bytes(),
          cells.start(cell),
          cells.end(cell));
    }
  }

  private int column(JsonKey key, long line) {
    if (key.column < 0) {
      key.column = landing.columns().of(key.name, line);
    }
    if (lastUse[key.column] == rows) {
      key.column = landing.columns().another(key.name, line);
      landing.note(
          Severity.WARNING,
          "Two keys of a record give the same column name, so the second gets a number added to it.",
          line);
    }
    lastUse[key.column] = rows;
    return key.column;
  }

  /** Drops the columns that only ever stood for a missing object, whose keys have their own. */
  void finish() {
    record
        .parents()
        .filter(key -> key.column >= 0)
        .forEach(key -> landing.columns().dropIfEmpty(key.column));
  }

  private static Unreadable pastLimit(long line) {
    return new Unreadable(
        "A JSON value is past a limit: %d levels of nesting, %d MB for a record, or 50,000 characters for a key."
            .formatted(Limits.JSON_DEPTH, Limits.RECORD_BYTES >> 20),
        line);
  }

  /** A second pass over a document, opened only when a record's own text is needed. */
  private static final class Excerpts implements AutoCloseable {
    private final Path file;
    private final Options options;
    private @Nullable TextWindow text;
    private long offset;

    Excerpts(Path file, Options options) {
      this.file = file;
      this.options = options;
    }

    String between(long from, long to) throws IOException {
      if (text == null) {
        text = TextWindow.open(file, options.encoding());
      }
      InputStream stream = text.asStream();
      stream.skipNBytes(from - offset);
      offset = to;
      return new String(stream.readNBytes(Math.toIntExact(to - from)), StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
      if (text != null) {
        text.close();
      }
    }
  }
}
