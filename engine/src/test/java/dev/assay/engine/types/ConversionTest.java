package dev.assay.engine.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
  private static Database database;
  private static Session session;

  @BeforeAll
  static void open() {
    database = Database.open();
    session = database.session(new Job());
    // No result may depend on it.
    session.execute("SET TimeZone = 'America/Los_Angeles'");
  }

  @AfterAll
  static void close() {
    session.close();
    database.close();
  }

  private static Reading reading(String type, String... formats) {
    return new Reading(FieldType.parse(type).orElseThrow(), List.of(formats), null, null);
  }

  /** Each value as converted, or "!" where it is unreadable. */
  private static List<String> converted(Reading reading, String type, List<String> literals) {
    Term value = Term.stored("test", "value", type);
    Term converted = Conversion.convert(value, reading);
    Term unreadable = Conversion.unreadable(value, converted).orElse(Term.nothing(Sql.TEXT));
    String list =
        literals.stream()
            .map(literal -> "CAST(" + literal + " AS " + type + ")")
            .collect(joining(", "));
    String rows =
        Terms.over(
            "(SELECT unnest([" + list + "]) AS " + value + ")",
            Set.of(value),
            List.of(converted, unreadable));
    assertThat(session.describe("SELECT " + converted + " FROM " + rows).getFirst().type())
        .isEqualTo(reading.type().sql());
    String shown =
        reading.type().kind() == FieldType.Kind.TIMESTAMP_TZ
            ? "timezone('UTC', " + converted + ")"
            : converted.id();
    return session.query(
        "SELECT " + shown + "::VARCHAR, " + unreadable + " FROM " + rows,
        row -> row.text(1) != null ? "!" : String.valueOf(row.text(0)));
  }

  /** Cases are "text>expected", or just the text where it must be refused. */
  private static void check(Reading reading, String... cases) {
    List<String> texts = Stream.of(cases).map(one -> one.split(">", -1)[0]).toList();
    List<String> results = converted(reading, Sql.TEXT, texts.stream().map(Sql::text).toList());
    assertThat(
            IntStream.range(0, cases.length)
                .mapToObj(
                    i -> texts.get(i) + (results.get(i).equals("!") ? "" : ">" + results.get(i))))
        .containsExactly(cases);
  }

  @Test
  void integers() {
    check(
        reading("int"),
        "12>12",
        "−12>-12",
        "+12>12",
        " 12\t>12",
        "007>7",
        "12.0>12",
        "12.>12",
        "1e3>1000",
        "1.5e1>15",
        "1200e-2>12",
        "0.001E3>1",
        "-0>0",
        "0e99>0",
        "-9223372036854775808>-9223372036854775808",
        "9223372036854775807.0>9223372036854775807",
        " >null",
        "1.5",
        "-0.4",
        "15e-1",
        "0x1F",
        "0b11",
        "1_000",
        "1,000",
        "9223372036854775808",
        "1e19",
        "1e9999",
        "- ",
        ".",
        "1 2");
  }

  @Test
  void floats() {
    check(
        reading("float"),
        "1250.50>1250.5",
        "1e-3>0.001",
        "−1.5>-1.5",
        "+.5>0.5",
        " 2 >2.0",
        "0.000000>0.0",
        "1e300>1e+300",
        "9007199254740992>9007199254740992.0",
        "9007199254740993",
        "NaN",
        "inf",
        "-Infinity",
        "1e400",
        "1e-400",
        "1,5",
        "1_0",
        "+-1",
        " +-1",
        "\t+-1",
        "0x10");
  }

  @Test
  void decimals() {
    check(
        reading("decimal(5,2)"),
        "1.5>1.50",
        "3>3.00",
        "-.5>-0.50",
        "1.2300>1.23",
        "999.99>999.99",
        "1e2>100.00",
        "1e-2>0.01",
        " 12345e-2 >123.45",
        "1.005",
        "0.001",
        "1e-3",
        "1000",
        "999.995",
        "1_0",
        "nan");
    check(reading("decimal(2,2)"), "0.25>.25", "25e-2>.25", "1");
  }

  @Test
  void separators() {
    FieldType money = FieldType.parse("decimal(12,2)").orElseThrow();
    check(
        new Reading(money, List.of(), ",", "."),
        "1.234,50>1234.50",
        "−1,5>-1.50",
        " -7,25 >-7.25",
        "1.234>1234.00",
        "1234>1234.00",
        "1.5",
        "12.34,5",
        "0.123",
        "1,234");
    check(
        new Reading(money, List.of(), null, ","), "1,234.5>1234.50", "12,34,567>1234567.00", "1,5");
    check(new Reading(money, List.of(), ",", " "), "1 234,5>1234.50", "1\u202f234>1234.00", "1.5");
  }

  @Test
  void booleans() {
    check(
        reading("boolean"),
        "true>true",
        "FALSE>false",
        " Yes >true",
        "n>false",
        "T>true",
        "1>true",
        " 0>false",
        "2",
        "on",
        "x",
        "tru");
  }

  @Test
  void dates() {
    check(
        reading("date"),
        "2024-01-31>2024-01-31",
        " 2024/1/31 >2024-01-31",
        "20240131>2024-01-31",
        "31 Jan 2024>2024-01-31",
        "1-FEB-2024>2024-02-01",
        "January 31, 2024>2024-01-31",
        "2024-01-31T00:00:00.000Z>2024-01-31",
        "0001-01-01>0001-01-01",
        "2024/01/31 00:00>2024-01-31",
        "01/02/2024",
        "24-01-15",
        "epoch",
        "infinity",
        "2024-02-30",
        "2024-01-15 junk",
        "20245-01-15",
        "2024-01-31 10:00:00",
        "2024-01-31T00:00:00+02:00",
        "202401311",
        "31 Jan 20245",
        "31 Jan 24",
        "2024 01 02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "timestamp_tz"})
  void timestamps(String type) {
    check(
        reading(type),
        "2025-03-09T02:30:00>2025-03-09 02:30:00",
        "2025-03-01 23:30:00-05:00>2025-03-02 04:30:00",
        "2025-03-01 23:30 +0530>2025-03-01 18:00:00",
        "2025-03-01T23:30Z>2025-03-01 23:30:00",
        "2025-03-01>2025-03-01 00:00:00",
        "20250301T233000Z>2025-03-01 23:30:00",
        "2025-03-01 10:00:00.1234560 UTC>2025-03-01 10:00:00.123456",
        "1 Mar 2025 9:05>2025-03-01 09:05:00",
        "2025-03-01 10:00:00 PM",
        "2025-03-01 10:00:00 Europe/Oslo",
        "2025-03-01 10:00:00.1234567",
        "2025-03-01 10:00:00+99:00",
        "2025-03-01 25:00:00",
        "epoch");
  }

  @Test
  void formats() {
    check(
        reading("date", "%d/%m/%Y", "%d%m%y"),
        "1/2/2024>2024-02-01",
        " 01/02/2024 >2024-02-01",
        "010224>2024-02-01",
        "2024-02-01>2024-02-01",
        "1/2/24",
        "2/13/2024",
        "11224",
        "epoch",
        "20240201");
    check(reading("date", "%Y-%d-%m"), "2024-13-01>2024-01-13", "2024-01-13");
    check(
        reading("timestamp", "%-m/%-d/%Y %I:%M %p", "%FT%T.%n%z", "%F %T %Z"),
        "1/2/2024 10:05 pm>2024-01-02 22:05:00",
        "2024-01-02T10:00:00.1234561Z>2024-01-02 10:00:00.123456",
        "2024-01-02T10:00:00.5+01:00>2024-01-02 09:00:00.5",
        "2024-01-02 10:00:00 Europe/Oslo>2024-01-02 09:00:00",
        "2024-01-02 10:00:00 No/Where",
        "2024-01-02 10:00:00 IST");
    check(reading("date", "%Q"), "2024-01-01");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          HUGEINT | 9007199254740993 | int | 9007199254740993
          HUGEINT | 99999999999999999999 | int | !
          BIGINT | 9007199254740993 | float | !
          BIGINT | 1000 | decimal(5,2) | !
          INTEGER | 20240131 | date | 2024-01-31
          INTEGER | 2 | boolean | !
          DOUBLE | 1.5 | int | !
          DOUBLE | 'nan' | int | !
          DOUBLE | 'inf' | float | !
          DOUBLE | 1.1 | decimal(5,2) | 1.10
          DOUBLE | 1.005 | decimal(5,2) | !
          FLOAT | 0.1 | float | 0.1
          DECIMAL(9,3) | 1.250 | decimal(5,2) | 1.25
          DECIMAL(9,3) | 12 | int | 12
          DATE | '2024-01-31' | timestamp_tz | 2024-01-31 00:00:00
          DATE | '2024-01-31' | int | !
          DATE | 'infinity' | timestamp | !
          TIMESTAMP | '1960-01-31' | date | 1960-01-31
          TIMESTAMP | '2024-01-31 00:00:01' | date | !
          TIMESTAMP_NS | '2024-01-31 00:00:01.000000001' | timestamp | !
          TIMESTAMP WITH TIME ZONE | '2024-01-31 01:00:00+02' | timestamp | 2024-01-30 23:00:00
          VARCHAR[] | ['a', NULL] | string | ["a",null]
          VARCHAR[] | ['1'] | int | !
          JSON[] | ['{"n":1.10}'::JSON, NULL] | string | [{"n":1.10},null]
          JSON[] | [] | string | []
          JSON[] | NULL | string | null
          STRUCT(a INTEGER) | {a: 1} | string | {"a":1}
          JSON | '"12"' | int | 12
          JSON | 'null' | int | null
          JSON | '{"n":1.10}' | string | {"n":1.10}
          BLOB | 'abc' | string | abc
          BLOB | '\\xFF' | string | !
          """)
  void storedValues(String from, String literal, String to, String expected) {
    assertThat(converted(reading(to), from, List.of(literal))).containsExactly(expected);
  }

  @Test
  void whatCannotFailNeedsNoCheck() {
    Term text = Term.stored("test", "value", Sql.TEXT);
    assertThat(Conversion.convert(text, reading("string"))).isSameAs(text);
    Term small = Term.stored("test", "value", "INTEGER");
    assertThat(Conversion.unreadable(small, Conversion.convert(small, reading("int")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"int", "decimal(4,2)", "decimal(18,3)", "decimal(38,10)"})
  void randomNumbersConvertExactlyOrNotAtAll(String name) {
    Random random = new Random(name.hashCode());
    FieldType type = reading(name).type();
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(1 + random.nextInt(random.nextBoolean() ? 6 : 24), 0, 20)
                        .mapToObj(i -> String.valueOf("00000001123599..e-+_".charAt(i)))
                        .collect(joining()))
            .limit(4000)
            .toList();
    List<String> results =
        converted(reading(name), Sql.TEXT, texts.stream().map(Sql::text).toList());
    assertThat(
            IntStream.range(0, texts.size())
                .filter(i -> !results.get(i).equals(exactly(texts.get(i), type)))
                .mapToObj(i -> texts.get(i) + ">" + results.get(i)))
        .isEmpty();
  }

  private static String exactly(String text, FieldType type) {
    try {
      if (text.matches(".*e[+-]?\\d{5,}")) {
        return "!";
      }
      BigDecimal value = new BigDecimal(text).setScale(type.scale());
      if (type.kind() == FieldType.Kind.INTEGER) {
        return String.valueOf(value.longValueExact());
      }
      return value.precision() <= type.precision() ? value.toPlainString() : "!";
    } catch (NumberFormatException | ArithmeticException _) {
      return "!";
    }
  }
}
