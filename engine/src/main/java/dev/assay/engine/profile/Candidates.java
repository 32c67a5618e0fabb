package dev.assay.engine.profile;

import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.Spellings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The readings that are worth trying on a column, judging by some of its values. */
final class Candidates {
  private static final int SPELT = 100;
  private static final int FLOAT_DIGITS = 15;
  private static final int PRINTED_FLOAT_DIGITS = 17;
  private static final String ISO_DAY = "%Y-%m-%d";

  private final List<String> values;

  private final boolean decimalComma;

  private Candidates(List<String> values, boolean decimalComma) {
    this.decimalComma = decimalComma;
    this.values = values;
  }

  /** One list for each type, narrowest first, which holds the ways in which it may be spelt. */
  static List<List<Reading>> of(String column, List<String> sample, boolean decimalComma) {
    Candidates own = new Candidates(sample.stream().map(String::strip).toList(), decimalComma);
    List<List<Reading>> types = new ArrayList<>();
    if (own.most("(?i)true|false|yes|no")
        || (own.most("(?i)[yntf]") && own.any("(?i)[yt]") && own.any("(?i)[nf]"))) {
      types.add(List.of(plain(Kind.BOOLEAN)));
    }
    if (Names.isDay(column) && own.most("(19|20)\\d{6}")) {
      types.add(List.of(plain(Kind.DATE)));
    }
    if (own.most("[-+−]?[\\d.,' ]+([eE][-+]?\\d+)?") && !Names.isLabel(column)) {
      types.addAll(own.numbers());
    }
    if (own.most("(?=.*\\d\\d)(?=.*\\d\\D+\\d).{6,40}")) {
      types.add(own.moments(Kind.DATE));
      types.add(
          own.moments(
              own.most(".*:\\d\\d(\\.\\d+)? ?(Z|UTC|[-+]\\d\\d(:?\\d\\d)?)")
                  ? Kind.TIMESTAMP_TZ
                  : Kind.TIMESTAMP));
    }
    return types;
  }

  private List<List<Reading>> numbers() {
    for (String mark : List.of(",", ".")) {
      if (onlyGroups(mark) && (surelyGroups(mark) || (decimalComma && mark.equals(".")))) {
        return List.of(
            List.of(spelt(FieldType.of(Kind.INTEGER), mark.equals(".") ? "," : null, mark)));
      }
    }
    if (onlyGroups(",") && !decimalComma) {
      return List.of(
          List.of(
              spelt(FieldType.of(Kind.INTEGER), null, ","),
              spelt(FieldType.of(Kind.FLOAT), ",", null)));
    }
    List<List<Reading>> types = new ArrayList<>();
    if (!most(".*[.,]\\d+")) {
      types.add(
          List.of(
              plain(Kind.INTEGER),
              spelt(FieldType.of(Kind.INTEGER), null, " "),
              spelt(FieldType.of(Kind.INTEGER), null, "'")));
    }
    fractional().ifPresent(type -> types.add(spellings(type)));
    return types;
  }

  private List<Reading> spellings(FieldType type) {
    List<Reading> ways = new ArrayList<>(List.of(Reading.of(type)));
    if (any(".*,\\d+")) {
      Stream.of(null, ".", " ").forEach(thousands -> ways.add(spelt(type, ",", thousands)));
    }
    Stream.of(",", " ", "'")
        .filter(mark -> any(".*\\d" + mark + "\\d{3}(\\.\\d+)?"))
        .forEach(mark -> ways.add(spelt(type, null, mark)));
    return ways;
  }

  /** Empty where a float would round the values, and they are too long for anything but text. */
  private Optional<FieldType> fractional() {
    int digits =
        values.stream()
            .mapToInt(value -> value.replaceAll("[eE].*|\\D", "").replaceFirst("^0+", "").length())
            .max()
            .orElse(0);
    int scale =
        values.stream()
            .filter(value -> value.matches(".*[.,]\\d+"))
            .mapToInt(value -> value.replaceFirst(".*[.,]", "").length())
            .max()
            .orElse(0);
    if (digits > PRINTED_FLOAT_DIGITS || (digits > FLOAT_DIGITS && scale <= 4)) {
      return scale == 0 || scale > 30
          ? Optional.empty()
          : Optional.of(new FieldType(Kind.DECIMAL, 38, scale));
    }
    return Optional.of(
        scale == 2 && !any(".*[.,]\\d")
            ? new FieldType(Kind.DECIMAL, 18, 2)
            : FieldType.of(Kind.FLOAT));
  }

  /** Whether the mark is the only one, and always stands where it could group thousands. */
  private boolean onlyGroups(String mark) {
    List<String> marked =
        values.stream().filter(value -> value.matches("[-\\d.,]*[.,]\\d*")).toList();
    return !marked.isEmpty()
        && marked.stream()
            .allMatch(value -> value.matches("-?[1-9]\\d{0,2}([" + mark + "]\\d{3})+"));
  }

  // Whoever writes 950 without a fraction would not write 1.250 with a needless zero.
  private boolean surelyGroups(String mark) {
    return any("-?\\d+([" + mark + "]\\d{3}){2,}")
        || (any("-?[1-9]\\d{0,2}") && !any("-?\\d{4,}") && any(".*[" + mark + "]\\d\\d0"));
  }

  private List<Reading> moments(Kind kind) {
    Predicate<String> isIso =
        Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T][\\d:.+Z-]+)?").asMatchPredicate();
    List<String> others = values.stream().filter(isIso.negate()).distinct().toList();
    int stride = Math.ceilDiv(others.size() + 1, SPELT);
    List<String> spread =
        IntStream.range(0, others.size() / stride).mapToObj(i -> others.get(i * stride)).toList();
    long iso = values.stream().filter(isIso).count();
    List<Reading> ways = new ArrayList<>(List.of(plain(kind)));
    // A spelling that hardly any value has belongs to the odd rows.
    if (iso * 100 < values.size() * 99L) {
      Spellings.suggest("", plain(kind), spread).stream()
          .flatMap(hint -> hint.ways().stream())
          .map(way -> way.getOrDefault("format", ""))
          .filter(format -> format.contains("%d"))
          .map(
              format ->
                  kind == Kind.DATE && iso * 100 > values.size()
                      ? List.of(format, ISO_DAY)
                      : List.of(format))
          .forEach(formats -> ways.add(new Reading(FieldType.of(kind), formats, null, null)));
    }
    return ways;
  }

  private boolean most(String regex) {
    return values.stream().filter(Pattern.compile(regex).asMatchPredicate()).count() * 2
        > values.size();
  }

  private boolean any(String regex) {
    return values.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
  }

  private static Reading plain(Kind kind) {
    return Reading.of(FieldType.of(kind));
  }

  private static Reading spelt(
      FieldType type, @Nullable String decimal, @Nullable String thousands) {
    return new Reading(type, List.of(), decimal, thousands);
  }
}
