package dev.assay.engine.types;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.types.FieldType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Advice on the settings that tell how a field's values are spelt. */
public final class Spellings {
  /**
   * What would read some values. The message quotes one of them.
   *
   * @param ways the field's keys and their values, for each way in which the values can be read
   */
  public record Hint(String message, List<Map<String, String>> ways) {
    /** The one way to read the values; empty where they leave a choice. */
    public Map<String, String> settings() {
      return ways.size() == 1 ? ways.getFirst() : Map.of();
    }
  }

  private record Candidate(Map<String, String> settings, Predicate<String> reads) {}

  private static final String FORMAT = "format";
  private static final String DECIMAL = "decimal_separator";
  private static final String THOUSANDS = "thousands_separator";
  private static final int LONGEST_SAMPLE = 64;
  private static final List<String> DAYS =
      List.of(
          "%d/%m/%Y",
          "%m/%d/%Y",
          "%d.%m.%Y",
          "%m.%d.%Y",
          "%d-%m-%Y",
          "%m-%d-%Y",
          "%d/%m/%y",
          "%m/%d/%y",
          "%d.%m.%y",
          "%d-%m-%y",
          "%m-%d-%y",
          "%y-%m-%d",
          "%d-%b-%y",
          "%d %b %y",
          "%d%b%Y",
          "%d/%b/%Y",
          "%d%m%Y",
          "%m%d%Y",
          "%Y-%m-%d",
          "%Y/%m/%d",
          "%d %b %Y",
          "%b %d, %Y",
          "%B %d, %Y",
          "%a, %d %b %Y",
          "%A, %B %d, %Y",
          "%Y-%m",
          "%m/%Y",
          "%b %Y");
  private static final List<String> CLOCKS =
      List.of(
          "",
          " %H:%M",
          " %H:%M:%S",
          " %H:%M:%S.%f",
          " %I:%M %p",
          " %I:%M:%S %p",
          " %H:%M:%S %z",
          " %H:%M:%S %Z",
          ":%H:%M:%S %z",
          " %H:%M:%S.%n",
          "T%H:%M:%S.%n",
          "T%H:%M:%S.%n%z");

  private Spellings() {}

  /** The settings under which most of the samples, which did not convert, would. */
  public static Optional<Hint> suggest(
      String field, Reading reading, List<String> unreadableSamples) {
    List<String> samples =
        unreadableSamples.stream()
            .map(String::strip)
            .filter(sample -> sample.length() <= LONGEST_SAMPLE)
            .toList();
    List<Candidate> best = new ArrayList<>();
    List<String> read = List.of();
    // Every spelling has a digit, and there are hundreds to try.
    boolean hopeful = samples.stream().flatMapToInt(String::chars).anyMatch(Character::isDigit);
    for (Candidate candidate : hopeful ? candidates(reading) : List.<Candidate>of()) {
      List<String> own = samples.stream().filter(candidate.reads()).toList();
      if (own.size() > read.size()) {
        best.clear();
        read = own;
      }
      if (own.size() == read.size() && !own.isEmpty() && !repeats(candidate, best, read)) {
        best.add(candidate);
      }
    }
    return isFairShare(read, samples)
        ? Optional.of(hint(opening(field, read), reading, best, read))
        : Causes.explain(field, reading.type().kind(), samples)
            .map(message -> new Hint(message, List.of()));
  }

  static boolean isFairShare(List<String> part, List<String> samples) {
    return !part.isEmpty() && part.size() * 4 >= samples.size();
  }

  static String opening(String field, List<String> samples) {
    return "Values of " + field + " such as \"" + samples.getFirst() + "\" ";
  }

  private static Hint hint(String start, Reading reading, List<Candidate> best, List<String> read) {
    String ways = best.stream().map(Spellings::written).collect(joining(", or "));
    if (Numbers.covers(reading.type().kind())
        && read.stream().allMatch(Pattern.compile(Numbers.pattern(reading)).asMatchPredicate())) {
      // They are numbers as they stand, so other separators would more likely ruin the other
      // values.
      return new Hint(
          start
              + "have more decimal places than "
              + reading.type().label()
              + " holds, and nothing is rounded. Widen the type or, if the mark groups thousands, set "
              + THOUSANDS
              + ".",
          List.of());
    }
    String advice =
        best.size() == 1
            ? "can be read with " + ways + " on the field."
            : "can be read in more than one way. Give the field " + ways + ".";
    return new Hint(start + advice, best.stream().map(Candidate::settings).toList());
  }

  /** What is wrong with the reading's settings, in plain words. */
  public static Optional<String> problem(Reading reading) {
    Kind kind = reading.type().kind();
    if (!reading.formats().isEmpty() && !Moments.covers(kind)) {
      return Optional.of("A format applies only to dates and timestamps.");
    }
    return formatProblem(reading.formats()).or(() -> separatorProblem(reading));
  }

  private static Optional<String> formatProblem(List<String> formats) {
    List<TimePattern> patterns = formats.stream().distinct().map(TimePattern::new).toList();
    for (TimePattern pattern : patterns) {
      if (pattern.problem().isPresent()) {
        return pattern.problem();
      }
      if (patterns.stream().anyMatch(pattern::isSwapOf)) {
        return Optional.of(
            "The format \""
                + pattern.written()
                + "\" is listed with its day and month swapped too, so their order would be"
                + " guessed value by value. Keep one of the two.");
      }
    }
    return Optional.empty();
  }

  private static Optional<String> separatorProblem(Reading reading) {
    List<String> given =
        Stream.of(reading.decimalSeparator(), reading.thousandsSeparator())
            .filter(Objects::nonNull)
            .toList();
    if (!given.isEmpty() && !Numbers.covers(reading.type().kind())) {
      return Optional.of("Separators apply only to integers, floats and decimals.");
    } else if (!given.stream()
        .allMatch(mark -> mark.matches("[^\\p{L}\\p{N}\\p{Cntrl}\\x{10000}-\\x{10FFFF}+-]"))) {
      return Optional.of(
          "A separator is one character, such as \",\" or \".\", and no digit, letter or sign.");
    } else if (Numbers.decimalSeparator(reading).equals(reading.thousandsSeparator())) {
      return Optional.of(DECIMAL + " and " + THOUSANDS + " must differ.");
    }
    return Optional.empty();
  }

  private static List<Candidate> candidates(Reading reading) {
    Kind kind = reading.type().kind();
    if (Numbers.covers(kind)) {
      return separators(reading);
    }
    List<Candidate> candidates = new ArrayList<>();
    if (Moments.covers(kind)) {
      for (String day : DAYS) {
        for (String clock : CLOCKS) {
          String format = day + clock;
          if (!reading.formats().contains(format)) {
            candidates.add(new Candidate(Map.of(FORMAT, format), TimeSamples.test(format, kind)));
          }
        }
      }
    }
    return candidates;
  }

  private static List<Candidate> separators(Reading reading) {

    List<Candidate> candidates = new ArrayList<>();
    for (String marks : List.of(".", ",", ".,", ",.", ". ", ", ", ".'", ",'")) {
      String decimal = marks.substring(0, 1);
      String thousands = marks.length() > 1 ? marks.substring(1) : null;
      Map<String, String> settings = new TreeMap<>();
      if (!decimal.equals(".") || reading.decimalSeparator() != null || thousands == null) {
        settings.put(DECIMAL, decimal);
      }
      if (thousands != null) {
        settings.put(THOUSANDS, thousands);
      }
      Reading other = new Reading(reading.type(), List.of(), decimal, thousands);
      Predicate<String> shaped = Pattern.compile(Numbers.pattern(other)).asMatchPredicate();
      candidates.add(new Candidate(settings, shaped.and(sample -> fits(sample, other))));
    }
    return candidates;
  }

  private static boolean fits(String sample, Reading reading) {
    String decimal = Numbers.decimalSeparator(reading);
    String plain =
        sample
            .replace(Numbers.MINUS, "-")
            .replaceAll("[^-+\\deE" + decimal + "]", "")
            .replace(decimal, ".");
    FieldType type = reading.type();
    if (plain.matches("(?i).*e.*") || (plain.equals(sample) && !sample.contains("."))) {
      // It is unreadable for its size, not for its spelling.
      return false;
    }
    BigDecimal value = new BigDecimal(plain).stripTrailingZeros();
    int wholeDigits = type.kind() == Kind.INTEGER ? 19 : type.precision() - type.scale();
    return type.kind() == Kind.FLOAT
        || (value.scale() <= type.scale() && value.precision() - value.scale() <= wholeDigits);
  }

  // A later candidate is no other way when it only adds a setting, or a wider code, to an earlier.
  private static boolean repeats(Candidate candidate, List<Candidate> earlier, List<String> read) {
    return earlier.stream()
        .anyMatch(other -> meaning(other, read).equals(meaning(candidate, read)));
  }

  private static String meaning(Candidate candidate, List<String> read) {
    String format = candidate.settings().get(FORMAT);
    if (format != null) {
      return format.replace("%B", "%b").replace("%n", "%f");
    }
    String decimal = candidate.settings().getOrDefault(DECIMAL, ".");
    return read.stream().anyMatch(sample -> sample.contains(decimal)) ? decimal : "";
  }

  private static String written(Candidate candidate) {
    return candidate.settings().entrySet().stream()
        .map(setting -> setting.getKey() + ": \"" + setting.getValue() + "\"")
        .collect(joining(" and "));
  }
}
