package dev.assay.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends Reads {
  private Batch json(String name, String text) {
    write(name, text);
    return read(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\": 1.10, \"s\": \"\"}\n\n{\"S\": \"\\u00e9\", \"id\": null}",
        "\uFEFF[{\"id\":1.10,\"s\":\"\"},{\"s\":\"é\"}]",
        "[\r\n{\"id\": 1.10, \"s\": \"\"},\r\n{\"s\": \"é\"}\r\n]\r\n",
        "{\n  \"id\": 1.10,\n  \"s\": \"\"\n}\n{\n  \"s\": \"é\"\n}\n"
      })
  void linesAndDocumentsGiveTheSameTableUnderEitherName(String text) {
    assertThat(table(json("in.json", text))).containsExactly("id|s", "1.10|", "null|é");
    assertThat(table(json("in.jsonl", text))).containsExactly("id|s", "1.10|", "null|é");
  }

  @Test
  void nestedValuesKeepTheirNumbersAsWritten() {
    Batch batch =
        json(
            "in.jsonl",
            """
            {"list": [1.10, "a,\\"b\\n", null, true], "object": {"n": 1e999, "m": [1, 2]}, "deep": [{"n": 1.10}, 2], "mixed": [1, 2]}
            {"list": [], "deep": [], "mixed": "x\\ny"}
            """);
    assertThat(types(batch)).containsExactly("VARCHAR[]", "JSON", "JSON[]", "VARCHAR");
    assertThat(rows(batch).get(1)).containsExactly("[]", null, "[]", "x\ny");
    assertThat(
            session.query(
                "SELECT to_json(v0)::VARCHAR, v1::VARCHAR, v2[1]::VARCHAR, v3 FROM landed LIMIT 1",
                row -> List.of(row.string(0), row.string(1), row.string(2), row.string(3))))
        .containsExactly(
            List.of(
                "[\"1.10\",\"a,\\\"b\\n\",null,\"true\"]",
                "{\"n\":1e999,\"m\":[1,2]}",
                "{\"n\":1.10}",
                "[1,2]"));
  }

  @Test
  void brokenLinesAreKeptAndAddNoColumn() {
    List<String> broken =
        List.of(
            "{\"x\": secret",
            "[1]",
            "{\"id\": 1, \"id\": 2}",
            "{\"id\": 1} {}",
            "{\"id\": \"\\ud800\"}");
    Batch batch = json("in.jsonl", String.join("\n", broken) + "\n{\"id\": 7}\n");
    assertThat(table(batch)).containsExactly("id", "7");
    assertThat(lines(batch)).containsExactly(6L);
    assertThat(malformed(batch))
        .containsExactlyElementsOf(
            IntStream.range(0, 5).mapToObj(i -> (i + 1) + ": " + broken.get(i)).toList());
    assertThat(session.query(batch.malformedSelect(), row -> row.string(3)))
        .noneMatch(reason -> reason.contains("secret"));
  }

  @Test
  void anArrayKeepsItsOddElementsButCannotSurviveBrokenSyntax() {
    Batch batch = json("in.json", "[\n{\"a\": 1},\n5,\n{\"a\": 1, \"a\": 2},\n{\"a\": 3}]");
    assertThat(lines(batch)).containsExactly(2L, 5L);
    assertThat(malformed(batch)).containsExactly("3: 5", "4: {\"a\": 1, \"a\": 2}");
    write("in.json", "[\n{\"a\": 1},\n{\"a\" 2}]");
    assertThat(refusal("in.json").diagnostic().span().line()).isEqualTo(3);
  }

  @Test
  void keysThatDifferInCaseWithinARecordBothLand() {
    assertThat(table(json("in.jsonl", "{\"a\": 1, \"A\": 2}\n{\"A\": 3}\n")))
        .containsExactly("a|A_2", "1|2", "null|3");
  }

  @Test
  void flatteningNamesColumnsAfterTheirParents() {
    String text =
        "{\"user\": null}\n{\"user\": {\"id\": 1.10, \"home\": {\"town\": \"Ayr\"}}, \"meta\": {\"v\": 1}}\n";
    flatten = List.of();
    assertThat(table(json("in.jsonl", text)))
        .containsExactly("user_id|user_home_town|meta_v", "null|null|null", "1.10|Ayr|1");
    flatten = List.of("META");
    assertThat(table(json("in.jsonl", text)).getFirst()).isEqualTo("user|meta_v");
  }

  @Test
  void deepNestingIsRefused() {
    write("in.jsonl", "{}\n{\"a\":" + "[".repeat(100_000));
    assertThat(refusal("in.jsonl"))
        .hasMessageContaining("line 2")
        .hasMessageContaining("200 levels");
  }

  @Test
  void aDocumentSurvivesNanAndATrailingComma() {
    assertThat(table(json("in.json", "[{\"a\": NaN, \"b\": {\"c\": -Infinity}},\n]")))
        .containsExactly("a|b", "NaN|{\"c\":\"-Infinity\"}");
  }

  @Test
  void textFlattensOnlyWhereNothingIsLost() {
    flatten = List.of("body");
    write("in.csv", "id|body\n1|{\"a\": {\"b\": 1}}\n2|{\"a\": {\"b\": 1, \"b\": 2}}\n");
    assertThat(table(read("in.csv")))
        .containsExactly("id|body_a_b|body", "1|1|null", "2|null|{\"a\": {\"b\": 1, \"b\": 2}}");
  }

  @Test
  void anObjectAroundTheRecordsIsPointedOut() {
    assertThat(notes(json("in.json", "{\"data\": [{\"a\": 1}, {\"a\": 2}]}"))).contains("explode");
  }
}
