package dev.assay.engine.intake;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settles a delimited file's dialect and layout from its first records. */
final class CsvDetector {
  /**
   * @param skippedLines the lines before the first record: {@code skip_rows}, or a "sep=" line
   * @param rival another separator that fits just as well
   */
  record Finding(Dialect dialect, Layout layout, int skippedLines, @Nullable Dialect rival) {}

  private record Trial(Dialect dialect, Layout layout) {
    boolean splits() {
      return layout.width() > 1;
    }
  }

  // On a tie the earlier wins: a comma is the likeliest to stand in a value by chance.
  private static final List<String> SEPARATORS = List.of("\t", ";", "|", ",");
  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\t ]*");
  private static final Comparator<Trial> FIT =
      Comparator.comparingInt((Trial trial) -> trial.layout().declaredNames())
          .thenComparing(Trial::splits)
          .thenComparingLong(trial -> trial.layout().fitting())
          .thenComparingInt(trial -> trial.layout().width());

  private final Path file;
  private final Options options;
  private final Landing landing;
  private int skippedLines;

  CsvDetector(Path file, Options options, Landing landing) {
    this.file = file;
    this.options = options;
    this.landing = landing;
  }

  /** {@code usual} is the separator that the file's name suggests. */
  Finding detect(String usual) throws IOException {
    List<Trial> trials = new ArrayList<>();
    for (String separator : candidates(usual)) {
      trials.add(trial(separator));
    }
    List<Trial> plausible =
        trials.stream().filter(trial -> !takesDataForHeader(trial, trials)).toList();
    Trial best = plausible.stream().max(FIT).orElseThrow();
    List<Trial> tied = plausible.stream().filter(trial -> FIT.compare(trial, best) == 0).toList();
    if (!best.splits()) {
      Trial chosen =
          tied.stream()
              .filter(trial -> trial.dialect().delimiter().equals(usual))
              .findFirst()
              .orElse(best);
      return new Finding(chosen.dialect(), chosen.layout(), skippedLines, null);
    }
    return new Finding(
        best.dialect(),
        best.layout(),
        skippedLines,
        tied.size() > 1 ? tied.get(1).dialect() : null);
  }

  /** The file at its first record. */
  TextWindow open() throws IOException {
    TextWindow text = TextWindow.open(file, options.encoding());
    try {
      while (text.line() <= skippedLines && text.hasMore()) {
        text.pass(text.lineEnd(), 1);
      }
      return text;
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  private List<String> candidates(String usual) throws IOException {
    String pinned = options.delimiter();
    try (TextWindow text = open()) {
      int end = text.lineEnd();
      int start = text.position();
      Matcher named = SEPARATOR_LINE.matcher(visible(text, Math.min(end, start + 1000)));
      skippedLines = Math.max(options.skippedRows(), named.matches() ? 1 : 0);
      if (pinned != null || named.matches()) {
        return List.of(pinned != null ? pinned : named.group(1));
      }
      Predicate<String> worthTrying =
          usual.charAt(0) == options.quote() ? _ -> true : worthTrying(text, usual);
      return SEPARATORS.stream()
          .filter(separator -> separator.charAt(0) != options.quote())
          .filter(worthTrying)
          .toList();
    }
  }

  // Many small files should not each be tried four times. But a single column whose values hold
  // commas needs a separator that is absent.
  private static Predicate<String> worthTrying(TextWindow text, String usual) {
    String whole = text.isLast() ? visible(text, text.limit()) : "";
    String first = whole.lines().findFirst().orElse("");
    return separator -> !first.contains(usual) || whole.contains(separator);
  }

  private static String visible(TextWindow text, int end) {
    return new String(text.bytes(), text.position(), end - text.position(), StandardCharsets.UTF_8);
  }

  private Trial trial(String separator) throws IOException {
    Trial plain = trial(new Dialect(separator, options.quote(), false));
    Layout layout = plain.layout();
    if (separator.endsWith(" ")
        || layout
            .leading()
            .limit(3)
            .noneMatch(cells -> cells.writtenText().contains(separator + " "))) {
      return plain;
    }
    Trial spaced = trial(new Dialect(separator, options.quote(), true));
    return spaced.splits() && isSpaced(spaced) ? spaced : plain;
  }

  private Trial trial(Dialect dialect) throws IOException {
    try (TextWindow text = open()) {
      List<Cells> sample = Layout.sample(new CsvRows(text, dialect), landing);
      return new Trial(dialect, Layout.of(sample, options, landing.columns().declared(), false));
    }
  }

  // Files typed by hand miss a space here and there, above all before a quote.
  private static boolean isSpaced(Trial trial) {
    Layout layout = trial.layout();
    String separator = Pattern.quote(trial.dialect().delimiter());
    String quote = "\\x{%x}".formatted(trial.dialect().quote());
    Pattern quoted = Pattern.compile(quote + "[^" + quote + "]*+" + quote);
    Pattern bare = Pattern.compile(separator + "(?! |$|" + separator + "|" + quote + ")");
    List<String> records =
        layout
            .leading()
            .map(
                cells ->
                    quoted
                        .matcher(cells.writtenText())
                        .replaceAll(
                            Matcher.quoteReplacement(Character.toString(trial.dialect().quote()))))
            .toList();
    return records.getFirst().contains(trial.dialect().delimiter() + " ")
        && !bare.matcher(records.getFirst()).find()
        && records.stream().filter(bare.asPredicate()).count() * 4 <= records.size();
  }

  // Under ";", the header of "id,tags / 1,a;b / 2,c;d" would pass for a title.
  private static boolean takesDataForHeader(Trial trial, List<Trial> all) {
    long line = trial.layout().firstLine();
    return all.stream()
        .filter(Trial::splits)
        .map(Trial::layout)
        .filter(other -> other.declaredNames() >= trial.layout().declaredNames())
        .filter(other -> other.firstLine() < line)
        .filter(other -> other.fitting() * 2 > other.below().size())
        .anyMatch(
            other ->
                other.below().stream()
                    .anyMatch(cells -> cells.line() == line && other.fits(cells)));
  }
}
