package dev.assay.engine.edit;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The SQL that rules are mostly made of, each word with a line of help. */
public final class SqlWords {
  /** A function or a phrase. In {@code form}, angle brackets mark what the user fills in. */
  record Word(String name, String form, String help) {}

  private static final Set<String> RESERVED =
      words(
          """
          all and any array as asc both case cast check collate column constraint create default \
          desc describe distinct do else end except false fetch for foreign from group having in \
          intersect into lambda lateral leading limit not null offset on only or order pivot \
          primary qualify references returning select show some summarize symmetric table then to \
          trailing true union unique unpivot using variadic when where window with at between by \
          cross full ilike inner is join left like natural outer right semi anti similar position\
          """);
  private static final Set<String> OTHER_KEYWORDS = words("over partition interval exists filter");

  static final List<Word> ALL =
      """
      AND | AND | True when both sides are.
      OR | OR | True when either side is.
      NOT | NOT | Turns true into false and false into true. An empty value stays empty.
      IS NULL | IS NULL | True for an empty value.
      IS NOT NULL | IS NOT NULL | True for any value that is not empty.
      IN | IN (<'a', 'b'>) | True when the value is one of a list.
      BETWEEN | BETWEEN <0> AND <100> | True from the first value to the second, both included.
      LIKE | LIKE '<A%>' | Matches a pattern in which % is any text and _ is one character.
      ILIKE | ILIKE '<a%>' | Like LIKE, in any letter case.
      CASE | CASE WHEN <condition> THEN <value> ELSE <other> END | Picks a value by a condition.
      DATE | DATE '<2024-01-31>' | A fixed day.
      INTERVAL | INTERVAL <30> DAY | A length of time, to add to a date or take from it.
      current_date | current_date | Today, in UTC.
      abs | abs(<number>) | The number without its sign.
      round | round(<number>, <2>) | Rounds to a number of decimal places.
      floor | floor(<number>) | Rounds down to a whole number.
      ceil | ceil(<number>) | Rounds up to a whole number.
      greatest | greatest(<a>, <b>) | The largest of the values.
      least | least(<a>, <b>) | The smallest of the values.
      coalesce | coalesce(<value>, <otherwise>) | The first value that is not empty.
      nullif | nullif(<value>, <''>) | Empty when the two are equal, else the first.
      length | length(<text>) | The number of characters.
      lower | lower(<text>) | The text in small letters.
      upper | upper(<text>) | The text in capitals.
      trim | trim(<text>) | The text without spaces at its ends.
      substring | substring(<text>, <1>, <3>) | Part of a text: from a position, for a length.
      replace | replace(<text>, '<old>', '<new>') | Replaces every occurrence.
      concat | concat(<a>, <b>) | Joins texts, and skips empty values.
      contains | contains(<text>, '<part>') | True when the text holds the part.
      starts_with | starts_with(<text>, '<start>') | True when the text starts so.
      ends_with | ends_with(<text>, '<end>') | True when the text ends so.
      split_part | split_part(<text>, '<@>', <2>) | One piece of a text that is split at a separator.
      regexp_matches | regexp_matches(<text>, '<pattern>') | True when the pattern matches anywhere.
      regexp_full_match | regexp_full_match(<text>, '<pattern>') | True when it matches the whole text.
      regexp_extract | regexp_extract(<text>, '<pattern>', <1>) | The text that a group matched.
      regexp_replace | regexp_replace(<text>, '<pattern>', '<new>') | Replaces the first match.
      year | year(<date>) | The year of a date.
      month | month(<date>) | The month of a date, from 1 to 12.
      day | day(<date>) | The day of the month.
      date_diff | date_diff('<day>', <start>, <end>) | The number of days, months or years between.
      date_trunc | date_trunc('<month>', <date>) | The start of the date's month, week or year.
      strftime | strftime(<date>, '<%Y-%m>') | Writes a date as text.
      count | count(<*>) | The number of rows. In a row rule, add OVER (PARTITION BY a column).
      sum | sum(<number>) | The total over the rows.
      avg | avg(<number>) | The mean over the rows.
      min | min(<value>) | The smallest value over the rows.
      max | max(<value>) | The largest value over the rows.
      OVER | OVER (PARTITION BY <column>) | Computes over the rows that share a value with this one.
      """
          .lines()
          .map(line -> line.split(" \\| ", -1))
          .map(parts -> new Word(parts[0], parts[1], parts[2]))
          .toList();

  private SqlWords() {}

  public static boolean isKeyword(String word) {
    return isReserved(word) || OTHER_KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(word.toLowerCase(Locale.ROOT));
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
