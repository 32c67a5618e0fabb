package dev.assay.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.core.Span;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
  @Test
  void scalarsStayAsTheyWereTyped() {
    Sequence list = (Sequence) parse("[NO, on, 0123, 1.10, '12:30', 1e3, ~, 'null']");

    assertThat(list.items())
        .map(item -> ((Scalar) item).text())
        .containsExactly("NO", "on", "0123", "1.10", "12:30", "1e3", "~", "null");
    assertThat(list.items()).filteredOn(Node::isNull).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sql: a > needle",
        "sql: 'it''s = needle'",
        "sql: \"\\\"a\\\" \\t= needle\"",
        "# 😀\r\nsql: |\r\n  a\r\n  AND needle\r\n",
        "\uFEFFsql: >-  # needle\n  a AND\n  needle\n"
      })
  void aPartOfAValueKnowsWhereItWasWritten(String text) {
    Scalar sql = (Scalar) ((Mapping) parse(text)).get("sql").orElseThrow();
    int at = sql.text().indexOf("needle");

    Span span = sql.spanOf(at, at + "needle".length());

    assertThat(span.start()).isEqualTo(text.lastIndexOf("needle"));
    assertThat(text.substring(span.start(), span.end())).isEqualTo("needle");
    assertThat(span.line()).isEqualTo((int) text.substring(0, span.end()).lines().count());
  }

  @Test
  void aBlockEndsAtItsLastValue() {
    String text = "a:\n  - b: 1\n    c: 2\n\n  # next\n  - d\n";

    Span first =
        ((Sequence) ((Mapping) parse(text)).get("a").orElseThrow()).items().getFirst().span();

    assertThat(text.substring(first.start(), first.end())).isEqualTo("b: 1\n    c: 2");
  }

  @Test
  void limitsAreRefusedByName() {
    StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
    StringBuilder deepening = new StringBuilder("a0: &a0 [x]\n");
    for (int i = 1; i < 80; i++) {
      doubling.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
      deepening.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
    }

    assertThatThrownBy(() -> parse(doubling.toString())).hasMessageContaining("500,000 values");
    assertThatThrownBy(() -> parse(deepening.toString())).hasMessageContaining("64 levels");
    assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("64 levels");
    assertThatThrownBy(() -> parse("#".repeat(Yaml.MAX_LENGTH + 1)))
        .hasMessageContaining("2 million");
    assertThatThrownBy(() -> parse("a: &a [*a]")).hasMessageContaining("anchor");
    assertThatThrownBy(() -> parse("a: 1\n---\nb: 2")).hasMessageContaining("one YAML document");
  }

  /** Every state that a sample goes through while it is typed, and seeded damage to it. */
  @Test
  void anyTextGivesAPlanWhoseDiagnosticsLieInIt() throws IOException {
    String sample = Files.readString(Path.of("../sample-data/orders/orders.yaml"));
    Random random = new Random(7);
    Planner planner = new Planner(Map.of());
    for (int i = 0; i < 600; i++) {
      int at = random.nextInt(sample.length());
      String stray = String.valueOf(":-[]{}&*!|>'\"#\t\n,~?% ".charAt(random.nextInt(21)));
      String text =
          i % 3 == 0
              ? sample.substring(0, at)
              : sample.substring(0, at)
                  + stray
                  + sample.substring(Math.min(sample.length(), at + random.nextInt(12)));

      Plan plan = planner.plan(Path.of("orders.yaml"), text, Selection.ALL);

      assertThat(plan.stages().isEmpty() && !plan.hasErrors()).as(text).isFalse();
      assertThat(plan.diagnostics())
          .as(text)
          .allMatch(
              problem ->
                  problem.span().start() <= problem.span().end()
                      && problem.span().end() <= text.length());
    }
  }

  private static Node parse(String text) {
    return Yaml.parse(text, problem -> assertThat(problem).isNull());
  }
}
