package dev.assay.engine.edit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.language.Grammar;
import dev.assay.engine.language.PipelineGrammar;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.sql.Column;
import dev.assay.engine.yaml.Yaml;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompleterTest {
  private static final List<Column> COLUMNS =
      List.of(new Column("tier", "text"), new Column("Total Spend", "float"));

  /** The caret stands at the ^. */
  private static List<Completion> offers(String marked) {
    return Completer.at(marked.replace("^", ""), marked.indexOf('^'), COLUMNS);
  }

  private static String taking(String marked, String label) {
    Completion chosen =
        offers(marked).stream()
            .filter(offer -> offer.label().equals(label))
            .findFirst()
            .orElseThrow();
    return chosen.snippet().edit().applyTo(marked.replace("^", ""));
  }

  @Test
  void offersTheKeysOfThePlaceThatAreNotWrittenYet() {
    assertThat(offers("source:\n  path: a\n  ^"))
        .map(Completion::label)
        .contains("format")
        .doesNotContain("path", "quality");
    assertThat(offers("stages:\n  gold:\n    qua^")).map(Completion::label).startsWith("quality");
    assertThat(offers("model:\n  fields:\n    - {name: a, req^"))
        .map(Completion::label)
        .containsExactly("required");
    assertThat(offers("# sour^")).isEmpty();
  }

  @Test
  void offersValuesAndColumns() {
    assertThat(offers("materialization: {strategy: m^}"))
        .map(Completion::label)
        .containsExactly("merge");
    assertThat(taking("model:\n  fields:\n  - {name: a, type: dec^}", "decimal(18,2)"))
        .endsWith("type: 'decimal(18,2)'}");
    assertThat(taking("transformations:\n- deduplicate:\n    on: [tier, ^]", "Total Spend"))
        .endsWith("[tier, Total Spend]");
  }

  @Test
  void quotesAColumnForSqlWithinYaml() {
    String rule = "quality:\n  row_rules:\n    - sql: ";
    assertThat(taking(rule + "1 < to^", "Total Spend")).endsWith("1 < \"Total Spend\"");
    assertThat(taking(rule + "to^", "Total Spend")).endsWith("sql: (\"Total Spend\")");
    assertThat(taking(rule + "\"1 < to^\"", "Total Spend")).endsWith("\"1 < \\\"Total Spend\\\"\"");
    assertThat(offers(rule + "tier = 'ti^")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transformations:\n  ^",
        "quality:\n  row_rules:\n    - ^",
        "quality:\n  dataset_rules:\n    ^"
      })
  void everySnippetFitsTheLanguage(String marked) {
    List<Completion> snippets =
        offers(marked).stream().filter(offer -> offer.kind().equals("snippet")).toList();
    assertThat(snippets).hasSizeGreaterThan(2);
    for (Completion snippet : snippets) {
      String text = taking(marked, snippet.label());
      assertThat(Checker.check("", Yaml.parse(text, _ -> {}), Grammar.CONTRACT)).as(text).isEmpty();
    }
  }

  @Test
  void aPipelineFileHasItsOwnKeysAndNames() {
    String file =
        "connections:\n  landing: {base_path: in}\n  'bronze': {}\npipelines:\n- pipeline: p\n  nodes:\n  - name: raw\n  - name: clean\n    ";
    assertThat(offers("^")).map(Completion::label).contains("source", "connections");
    assertThat(offers("^\nnodes:"))
        .map(Completion::label)
        .contains("vars")
        .doesNotContain("source");
    assertThat(offers(file + "^"))
        .map(Completion::label)
        .contains("read", "write")
        .doesNotContain("name", "transformer");
    assertThat(offers(file + "read: {connection: ^}"))
        .map(Completion::label)
        .containsExactly("landing", "bronze");
    assertThat(offers(file + "depends_on: [^]")).map(Completion::label).containsExactly("raw");
    assertThat(offers(file + "write:\n      mode: up^"))
        .map(Completion::label)
        .containsExactly("upsert");
    assertThat(
            offers(
                file
                    + "depends_on: raw\n    transform:\n      steps:\n      - sql: SELECT * FROM ^"))
        .map(Completion::label)
        .contains("tier", "df", "raw");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nodes:\n  ^", "nodes:\n- name: a\n  contracts:\n    - ^"})
  void everySnippetFitsAPipelineFile(String marked) {
    List<Completion> snippets =
        offers(marked).stream().filter(offer -> offer.kind().equals("snippet")).toList();
    assertThat(snippets).isNotEmpty();
    for (Completion snippet : snippets) {
      String text = taking(marked, snippet.label());
      assertThat(Checker.check("", Yaml.parse(text, _ -> {}), PipelineGrammar.FILE))
          .as(text)
          .isEmpty();
    }
  }

  @Test
  void noBrokenTextMakesItFail() {
    Random random = new Random(3);
    List<String> pieces =
        List.of(
            "quality",
            "row_rules",
            "sql",
            ":",
            ": ",
            " ",
            "\n",
            "\n  ",
            "- ",
            "[",
            "]",
            "{",
            "}",
            ",",
            "'",
            "\"",
            "#",
            "|",
            "&",
            "\\");
    for (int i = 0; i < 3000; i++) {
      String text = random.ints(14, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
      int caret = random.nextInt(text.length() + 1);
      assertThat(Outline.of(text))
          .allMatch(token -> token.start() < token.end() && token.end() <= text.length());
      assertThat(Completer.at(text, caret, COLUMNS))
          .allMatch(offer -> offer.snippet().edit().end() <= text.length());
    }
  }
}
