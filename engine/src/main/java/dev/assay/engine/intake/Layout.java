package dev.assay.engine.intake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the table stands in a delimited file or a sheet, going by its first records.
 *
 * @param above the records above the header, which are skipped
 * @param header null where there is none, or no record at all
 * @param below the sampled records of data
 * @param width how many fields a record must have
 * @param declaredNames how many of the header's names the contract expects
 */
record Layout(
    List<Cells> above, @Nullable Cells header, List<Cells> below, int width, int declaredNames) {

  private static final int SAMPLE_RECORDS = 200;
  private static final int SAMPLE_BYTES = 1 << 20;
  private static final int LOWEST_HEADER = 50;
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d[\\d.,:/ -]*");

  /** The first records that are not blank. */
  static List<Cells> sample(Rows rows, Landing landing) throws IOException {
    List<Cells> sample = new ArrayList<>();
    long bytes = 0;
    Cells cells = new Cells();
    while (sample.size() < SAMPLE_RECORDS
        && (bytes < SAMPLE_BYTES || sample.size() < 3)
        && rows.next(cells)) {
      landing.check();
      if (!cells.isBlank()) {
        sample.add(cells);
        bytes += cells.size();
        cells = new Cells();
      }
    }
    return sample;
  }

  /**
   * @param declared folded names
   * @param ragged whether records end at their last value, as a sheet's rows do
   */
  static Layout of(List<Cells> sample, Options options, Set<String> declared, boolean ragged) {
    if (sample.isEmpty() || !options.header()) {
      return new Layout(List.of(), null, sample, commonest(sample, _ -> true).orElse(0), 0);
    }
    int index = options.skipRows() == null ? headerIndex(sample, declared, ragged) : 0;
    Cells header = sample.get(index);
    List<Cells> below = sample.subList(index + 1, sample.size());
    return new Layout(
        sample.subList(0, index), header, below, width(header, below), matches(header, declared));
  }

  /** The line of the header, or of the first record where there is none. */
  long firstLine() {
    return header != null ? header.line() : below.isEmpty() ? 1 : below.getFirst().line();
  }

  /** The header's names, with an empty one for each column that it leaves unnamed. */
  List<String> names() {
    List<String> written = header == null ? List.of() : header.texts();
    return IntStream.range(0, width)
        .mapToObj(i -> i < written.size() ? written.get(i) : "")
        .toList();
  }

  /** Whether the record has the table's number of fields. */
  boolean fits(Cells cells) {
    return cells.fault() == null
        && cells.count() == width
        // A separator that ends each record but not the header must have nothing behind it.
        && (header == null || width <= header.count() || cells.isEmpty(width - 1));
  }

  /** Whether the sample shows that a column has a name or a value. */
  boolean isUsed(int field) {
    return (header != null
            && field < header.count()
            && !Columns.folded(header.text(field)).isEmpty())
        || below.stream().anyMatch(cells -> fits(cells) && !cells.isEmpty(field));
  }

  /** The header and the sampled records below it. */
  Stream<Cells> leading() {
    return Stream.concat(Stream.ofNullable(header), below.stream());
  }

  long fitting() {
    return below.stream().filter(this::fits).count();
  }

  private static int headerIndex(List<Cells> sample, Set<String> declared, boolean ragged) {
    int usual = belowTitles(sample, ragged);
    int found = usual;
    int best = matches(sample.get(usual), declared);
    for (int i = 0; i < Math.min(sample.size(), LOWEST_HEADER) && best < declared.size(); i++) {
      int own = matches(sample.get(i), declared);
      if (own > best) {
        boolean wider = filled(sample.get(i)) > filled(sample.get(found));
        // One name out of many may well be a value, and a line with some is most likely the header.
        boolean telling = own > 1 || i < usual || (own == declared.size() && i + 1 < sample.size());
        if (wider || (telling && best == 0)) {
          best = own;
          found = i;
        }
      }
    }
    return found;
  }

  private static int belowTitles(List<Cells> sample, boolean ragged) {
    int index = 0;
    while (index < sample.size() && filled(sample.get(index)) <= 1) {
      index++;
    }
    if (index == 0 || index > LOWEST_HEADER || index >= sample.size() - 1) {
      return 0;
    }
    Cells first = sample.getFirst();
    Cells header = sample.get(index);
    List<Cells> below = sample.subList(index + 1, sample.size());
    int width = width(header, below);
    // ",value" above two columns is a header whose first column has no name.
    boolean namesSecond = first.count() == 2 && first.isEmpty(0) && header.count() == 2;
    boolean startsWithValue = NUMBER.matcher(header.text(0).strip()).matches();
    long alike =
        below.stream().filter(cells -> ragged ? filled(cells) > 1 : cells.count() == width).count();
    return namesSecond || startsWithValue || alike * 2 < below.size() ? 0 : index;
  }

  // The header or the records may end in separators that the other lacks.
  private static int width(Cells header, List<Cells> below) {
    int written = header.count();
    if (written > Limits.COLUMNS) {
      return written;
    }
    int named = written;
    while (named > 0 && header.text(named - 1).isBlank()) {
      named--;
    }
    long trailing =
        below.stream()
            .filter(cells -> cells.count() == written + 1 && cells.isEmpty(written))
            .count();
    if (trailing > 0
        && trailing * 5 >= below.size() * 4L
        && (trailing > 1 || !spillsOver(below.getFirst()))) {
      return written + 1;
    }
    int least = named;
    return commonest(below, count -> count >= least && count <= written).orElse(written);
  }

  // As in: 2,Okafor, Ben,
  private static boolean spillsOver(Cells only) {
    return only.texts().stream().anyMatch(text -> text.startsWith(" "));
  }

  private static Optional<Integer> commonest(List<Cells> records, Predicate<Integer> allowed) {
    Map<Integer, Integer> tally = new LinkedHashMap<>();
    records.stream()
        .filter(cells -> cells.fault() == null)
        .map(Cells::count)
        .filter(allowed)
        .forEach(count -> tally.merge(count, 1, Integer::sum));
    return tally.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  private static long filled(Cells cells) {
    return cells.texts().stream().filter(text -> !text.isBlank()).count();
  }

  private static int matches(Cells cells, Set<String> declared) {
    return declared.isEmpty()
        ? 0
        : (int)
            cells.texts().stream()
                .map(Columns::folded)
                .distinct()
                .filter(declared::contains)
                .count();
  }
}
