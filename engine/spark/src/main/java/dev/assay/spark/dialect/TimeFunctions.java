package dev.assay.spark.dialect;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Functions of dates and timestamps, all in UTC. */
final class TimeFunctions {
  private static final String MICROS = "unix_micros(CAST(%s AS TIMESTAMP))";
  private static final Map<String, Long> LENGTHS =
      Map.of(
          "microsecond",
          1L,
          "millisecond",
          1_000L,
          "second",
          1_000_000L,
          "minute",
          60_000_000L,
          "hour",
          3_600_000_000L,
          "day",
          86_400_000_000L,
          "week",
          604_800_000_000L);
  private static final Map<String, Integer> MONTHS = Map.of("month", 1, "quarter", 3, "year", 12);

  private TimeFunctions() {}

  static void addTo(Functions.Entries list) {
    Stream.of(
            "year",
            "quarter",
            "month",
            "day",
            "dayofmonth",
            "dayofyear",
            "weekofyear",
            "hour",
            "minute",
            "second",
            "last_day")
        .forEach(part -> list.add(part, 1, part + "(#1)"));
    list.add("week", 1, "weekofyear(#1)");
    list.add("dayofweek weekday", 1, "dayofweek(#1) - 1");
    list.add("isodow", 1, "weekday(#1) + 1");
    list.add("isoyear", 1, "extract(YEAROFWEEK FROM #1)");
    list.add("dayname", 1, "date_format(#1, 'EEEE')");
    list.add("monthname", 1, "date_format(#1, 'MMMM')");
    list.add("epoch", 1, MICROS.formatted("#1") + " / 1e6");
    list.add(
        "epoch_us",
        call ->
            call.strict(
                "IF(" + isFinite(call.typeOf(0)) + ", " + MICROS.formatted("#1") + ", NULL)"));
    list.add(
        "epoch_ms",
        call ->
            call.only(call.typeOf(0).isWhole())
                .partial("timestamp_micros(try_multiply(#1, 1000L))"));
    list.add(
        "to_timestamp",
        call -> call.partial("timestamp_micros(try_cast(rint(#1 * 1e6) AS BIGINT))"));
    list.add("make_timestamp make_timestamptz", 1, "timestamp_micros(#1)");
    list.add(
        "make_date",
        call ->
            call.only(call.size() == 3)
                .partial(
                    "CAST(try_make_timestamp(try_cast(#1 AS INT), try_cast(#2 AS INT), try_cast(#3 AS INT), 0, 0, 0) AS DATE)"));
    list.add(
        "now get_current_timestamp transaction_timestamp current_localtimestamp",
        0,
        "current_timestamp()");
    list.add("current_date today", 0, "current_date()");
    list.add("date_trunc datetrunc", TimeFunctions::truncated);
    list.add("date_diff datediff", TimeFunctions::difference);
    list.add("strftime", TimeFormats::print);
    list.add("strptime", call -> call.partial("#3", TimeFormats.parse(call)));
    list.add("try_strptime", call -> call.strict("#3", TimeFormats.parse(call)));
    MONTHS.forEach(
        (unit, months) -> list.add("to_" + unit + "s", 1, interval("#1 * " + months, "0L")));
    LENGTHS.forEach(
        (unit, micros) ->
            list.add(
                "to_" + unit + "s",
                1,
                interval("0", "CAST(rint(#1 * " + micros + "D) AS BIGINT)")));
  }

  /** Spark's intervals hold months or days, and never both. */
  static String interval(String months, String micros) {
    return "named_struct('months', CAST(" + months + " AS INT), 'micros', " + micros + ")";
  }

  /** DuckDB's infinities are the ends of a type's range, in Parquet too. */
  static String isFinite(Type moment) {
    return moment.is("DATE")
        ? "abs(unix_date(#1)) < 2147483647"
        : "abs(unix_micros(#1)) < 9223372036854775807L";
  }

  static Value arithmetic(Call call) {
    String sign = call.name();
    int first = call.typeOf(0).isMoment() ? 0 : 1;
    Type moment = call.typeOf(first);
    Type other = call.typeOf(1 - first);
    call.only(!sign.equals("*") && moment.isMoment());
    String template;
    if (other.is("INTERVAL")) {
      template =
          "timestamp_micros(unix_micros(timestampadd(MONTH, %3$s%2$s.months, CAST(%1$s AS TIMESTAMP))) %3$s %2$s.micros)";
    } else if (moment.is("DATE") && other.isWhole()) {
      template = "date_add(%1$s, %3$sCAST(%2$s AS INT))";
    } else {
      call.only(moment.is("DATE") && other.is("DATE"));
      template = "unix_date(%1$s) %3$s unix_date(%2$s)";
    }
    return call.strict(template.formatted("#" + (first + 1), "#" + (2 - first), sign));
  }

  private static Value truncated(Call call) {
    return call.strict("CAST(date_trunc('" + unit(call) + "', #2) AS " + call.type().spark() + ")");
  }

  /** The number of starts of a unit that lie between two moments; weeks are whole ones. */
  private static Value difference(Call call) {
    String unit = unit(call);
    if (unit.equals("week")) {
      return call.only(!call.typeOf(1).is(Type.INSTANT)).strict("datediff(#3, #2) div 7");
    }
    String units =
        MONTHS.containsKey(unit)
            ? "(year(%1$s) * 12 + month(%1$s) - 1) div " + MONTHS.get(unit)
            : "(%1$s - pmod(%1$s, %2$sL)) div %2$sL"
                .formatted(MICROS.formatted("%1$s"), LENGTHS.get(unit));
    return call.strict(units.formatted("#3") + " - " + units.formatted("#2"));
  }

  private static String unit(Call call) {
    String unit = call.constant(0).toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    if (!LENGTHS.containsKey(unit) && !MONTHS.containsKey(unit)) {
      throw new Untranslatable("the unit '" + call.constant(0) + "'");
    }
    return unit;
  }
}
