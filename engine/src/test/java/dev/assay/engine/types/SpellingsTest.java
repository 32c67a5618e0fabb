package dev.assay.engine.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {
  private static Reading reading(String type) {
    return Reading.of(FieldType.parse(type).orElseThrow());
  }

  private static Spellings.Hint hint(String type, String... samples) {
    return Spellings.suggest("f", reading(type), List.of(samples)).orElseThrow();
  }

  @Test
  void oneTellingDateSettlesTheOrder() {
    assertThat(hint("date", "01/02/2024", "31/1/2024", "n/a").settings())
        .isEqualTo(Map.of("format", "%d/%m/%Y"));
    assertThat(hint("date", "01.02.2024", "31.01.2024").settings())
        .isEqualTo(Map.of("format", "%d.%m.%Y"));
    assertThat(hint("timestamp", "1/31/2024 9:05 PM").settings())
        .isEqualTo(Map.of("format", "%m/%d/%Y %I:%M %p"));
    assertThat(hint("timestamp", "2024-01-31T09:05:00.1234567Z").settings())
        .isEqualTo(Map.of("format", "%Y-%m-%dT%H:%M:%S.%n%z"));
  }

  @Test
  void aChoiceIsNamedAndNotMade() {
    Spellings.Hint dates = hint("date", "01/02/2024", "03/04/2024");
    assertThat(dates.settings()).isEmpty();
    assertThat(dates.ways()).hasSize(2);
    assertThat(dates.message()).contains("format: \"%d/%m/%Y\"", "format: \"%m/%d/%Y\"");
    assertThat(hint("float", "1,234").settings()).isEmpty();
  }

  @Test
  void separatorsAreSuggested() {
    assertThat(hint("float", "1,5", "1,234").settings())
        .isEqualTo(Map.of("decimal_separator", ","));
    assertThat(hint("decimal(9,2)", "7,25", "1.234,50").settings())
        .isEqualTo(Map.of("decimal_separator", ",", "thousands_separator", "."));
    assertThat(hint("int", "1,234").settings()).isEqualTo(Map.of("thousands_separator", ","));
    assertThat(hint("int", "1.234", "1.234.567").settings())
        .containsEntry("thousands_separator", ".");
    assertThat(hint("int", "1 234").settings()).isEqualTo(Map.of("thousands_separator", " "));
  }

  @Test
  void plainlyBadValuesGetNoHint() {
    assertThat(Spellings.suggest("f", reading("date"), List.of("soon", "2024-02-30"))).isEmpty();
    assertThat(Spellings.suggest("f", reading("int"), List.of("1.5", "many"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy, no year",
    "%d/%M/%Y, no month",
    "%Y-%Q, %Q",
    "%Y %, unknown code",
    "%F %I:%M, %p",
    "%F %H:%m, twice",
    "%d/%m/%Y|%m/%d/%Y, swapped",
    "%d/%m/%Y %T.%n|%m/%d/%Y %T.%n, swapped"
  })
  void aBadFormatIsExplained(String formats, String words) {
    Reading reading =
        new Reading(reading("timestamp").type(), List.of(formats.split("\\|")), null, null);
    assertThat(Spellings.problem(reading).orElseThrow()).contains(words);
  }

  @Test
  void separatorsMustBeDistinctMarks() {
    FieldType type = reading("float").type();
    assertThat(Spellings.problem(new Reading(type, List.of(), ",", "."))).isEmpty();
    assertThat(Spellings.problem(new Reading(type, List.of(), ",", ","))).isPresent();
    assertThat(Spellings.problem(new Reading(type, List.of(), "comma", null))).isPresent();
  }

  @Test
  void tooManyPlacesAreNotTakenForThousands() {
    Spellings.Hint hint = hint("decimal(9,2)", "19.999", "free");
    assertThat(hint.ways()).isEmpty();
    assertThat(hint.message()).contains("more decimal places than decimal(9,2)");
  }

  @ParameterizedTest
  @CsvSource({
    "float, N/A, null_values",
    "int, #DIV/0!, errors",
    "float, (12.50), brackets",
    "float, $12.50, currency",
    "int, 5 kg, unit",
    "date, 45322, day numbers",
    "timestamp, 1706659200, Unix",
    "date, 2024-01-31 10:00, timestamp"
  })
  void aCauseThatNoSettingCuresIsNamed(String type, String sample, String words) {
    assertThat(hint(type, sample).message()).contains(words);
    assertThat(hint(type, sample).ways()).isEmpty();
  }
}
