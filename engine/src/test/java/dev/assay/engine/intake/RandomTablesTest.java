package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables, written by an independent library in random dialects, and then damaged. */
class RandomTablesTest extends Reads {
  private static final int SEEDS = Integer.getInteger("seeds", 120);
  private static final List<String> PLAIN =
      List.of(
          "a", "Zz", "007", "1.10", " ", "é", "€", "😀", "'", "#", "\\", "NA", "\0", "\1", "\1B",
          "\2", "\3", ",", ";", "\t", "|", "\"");
  private static final List<String> BREAKS = List.of("\n", "\r\n", "\r", "\n1,2\n");

  private Random random;
  private char separator;
  private boolean quoteAll;
  private LineDelimiter lineEnd;
  private final StringBuilder text = new StringBuilder();
  private long line;

  static IntStream seeds() {
    return IntStream.range(0, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyRecordComesBackUnchangedOrIsMalformed(int seed) throws IOException {
    random = new Random(seed * 7919L);
    separator = ",;\t|".charAt(random.nextInt(4));
    quoteAll = random.nextInt(4) == 0;
    lineEnd =
        pick(List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CRLF, LineDelimiter.CR));
    boolean tidy = random.nextInt(3) == 0;
    int width = 2 + random.nextInt(6);
    line = 1;
    text.append(random.nextInt(4) == 0 ? "\uFEFF" : "");
    append(written(IntStream.range(0, width).mapToObj(i -> "name" + i).toList()));
    List<List<String>> rows = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    List<String> damaged = new ArrayList<>();
    // Some files are larger than the readers' buffers.
    int count = seed % 20 == 0 ? 20_000 : random.nextInt(40);
    for (int i = 0; i < count; i++) {
      int fate = tidy || i < 3 ? 0 : random.nextInt(25);
      if (fate == 1) {
        append(String.valueOf(separator).repeat(random.nextBoolean() ? 0 : width - 1));
      } else if (fate == 2 || fate == 3) {
        String record = written(cells(fate == 2 ? width - 1 : width + 1 + random.nextInt(2), true));
        damaged.add(line + ": " + record);
        append(record);
      } else if (fate == 4) {
        // The next quote in the file must not happen to close this one.
        damaged.add(line + ": x" + separator + "\"open");
        append("x" + separator + "\"open");
        rows.add(Collections.nCopies(width, "q"));
        lines.add(line);
        append(String.join(String.valueOf(separator), Collections.nCopies(width, "\"q\"")));
      } else {
        List<String> cells = cells(width, !tidy);
        rows.add(cells.stream().map(cell -> cell.isEmpty() ? null : cell).toList());
        lines.add(line);
        append(written(cells));
      }
    }
    Batch batch =
        csv(
            random.nextBoolean()
                ? text.toString()
                : text.toString().replaceFirst("[\r\n]+\\z", ""));
    assertThat(rows(batch)).isEqualTo(rows);
    assertThat(malformed(batch)).isEqualTo(damaged);

    for (int row = 0; row < lines.size(); row += 1 + lines.size() / 100) {
      assertThat(batch.origins().apply(row).line()).isEqualTo(lines.get(row));
    }
    boolean misleading =
        rows.stream()
            .flatMap(List::stream)
            .anyMatch(cell -> (cell + '"').matches("(?s).*[" + separator + "] *\".*"));
    if (tidy && lineEnd != LineDelimiter.CR && !misleading) {
      assertThat(batch.select()).contains("in.csv");
    }
  }

  /** DuckDB reads a file in place only where it gives what the careful reader gives. */
  @ParameterizedTest
  @MethodSource("seeds")
  void bothWaysOfReadingAgreeOnScrambledText(int seed) {
    random = new Random(seed * 104_729L);
    String end = pick(List.of("\n", "\r\n"));
    List<String> cells = List.of("", "x", "\"\"", "\"a,b\"", "\"a\"\"\"", " ", "é".repeat(30));
    text.append("a,b,c").append(end);
    for (int i = random.nextInt(12); i >= 0; i--) {
      text.append(pick(cells))
          .append(',')
          .append(pick(cells))
          .append(',')
          .append(pick(cells))
          .append(end);
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      int at = 7 + random.nextInt(text.length() - 6);
      text.replace(
          at, at + random.nextInt(2), pick(List.of("", "\"", ",", "\r", "\n", " ", "\0", "\\")));
    }
    Batch inPlace = csv(text.toString());
    smallestInPlace = Long.MAX_VALUE;
    Batch careful = read("in.csv");
    assertThat(table(inPlace)).isEqualTo(table(careful));
    assertThat(lines(inPlace)).isEqualTo(lines(careful));
    assertThat(malformed(inPlace)).isEqualTo(malformed(careful));
  }

  private List<String> cells(int count, boolean breaks) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      cells.add(
          Stream.generate(() -> pick(breaks && random.nextInt(12) == 0 ? BREAKS : PLAIN))
              .limit(random.nextInt(5))
              .collect(joining()));
    }
    // A record without any value would be a blank row.
    int filled = random.nextInt(count);
    cells.set(filled, cells.get(filled) + "v");
    return cells;
  }

  private String written(List<String> cells) throws IOException {
    StringWriter out = new StringWriter();
    var builder = CsvWriter.builder().fieldSeparator(separator);
    try (CsvWriter writer =
        (quoteAll ? builder.quoteStrategy(QuoteStrategies.ALWAYS) : builder).build(out)) {
      writer.writeRecord(cells);
    }
    return out.toString().substring(0, out.toString().length() - 2);
  }

  private void append(String record) {
    text.append(record).append(lineEnd);
    line += (record + "x").lines().count();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
