package dev.assay.engine.types;

import dev.assay.engine.types.FieldType.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Common reasons for unreadable values that no setting of a field cures. */
final class Causes {
  private record Cause(Predicate<Kind> kinds, String regex, String advice) {}

  private static final String STEP =
      " Rewrite them in a pre step, or ask for an export without that.";
  private static final String DIGITS = "\\d[\\d.,' ]*";
  private static final List<Cause> KNOWN =
      List.of(
          new Cause(
              _ -> true,
              "(?i)#?n/?a|null|none|nil|nan|nat|\\\\N|-+|\\?",
              "seem to stand for no value. If so, list them under null_values in source.options."),
          new Cause(
              _ -> true, "#[A-Z/0]+[!?]", "are a spreadsheet's errors. Mend the formulas there."),
          new Cause(
              Numbers::covers,
              "\\(" + DIGITS + "\\)|" + DIGITS + "-",
              "have brackets or a trailing minus for a sign." + STEP),
          new Cause(
              Numbers::covers,
              "-?(\\p{Sc}|[A-Z]{3}) ?-?%1$s|-?%1$s\\p{Z}?(\\p{Sc}|%%|\\p{L}{1,3})"
                  .formatted(DIGITS),
              "have a currency or a unit beside the number." + STEP),
          new Cause(
              Moments::covers,
              "[2-6]\\d{4}(\\.\\d+)?",
              "look like a spreadsheet's day numbers. Format the column as dates there, and export it again."),
          new Cause(
              Moments::covers,
              "1\\d{9}(\\d{3})?",
              "look like Unix times. Read them as integers, and derive the field with to_timestamp or epoch_ms."),
          new Cause(
              kind -> kind == Kind.DATE,
              "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d?:\\d\\d.*",
              "have a time of day or a zone, which a date would lose. Make the field a timestamp."));

  private Causes() {}

  /** Advice for the first cause that explains a fair share of the samples. */
  static Optional<String> explain(String field, Kind kind, List<String> samples) {
    for (Cause cause : KNOWN) {
      List<String> explained =
          samples.stream().filter(sample -> sample.matches(cause.regex())).toList();
      if (cause.kinds().test(kind) && Spellings.isFairShare(explained, samples)) {
        return Optional.of(Spellings.opening(field, explained) + cause.advice());
      }
    }
    return Optional.empty();
  }
}
