package dev.assay.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends Reads {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id, name\n007, NA\n2, \n",
        "id, name\n007, NA\n2,\"\"\n",
        "id,name\r\n007,NA\r\n2,",
        "id,name\r007,NA\r2,\r",
        "id,name\r\n007,NA\n2,\r\n\r\n\r\n",
        "id,name\n007,NA\n2,\n\n\n",
        "\uFEFF\"id\",\"name\"\r\n\"007\",\"NA\"\r\n\"2\",\"\"\r\n",
        "id;name\n007;NA\n2;\n",
        "id\tname\n007\tNA\n2\t\n",
        "id|name\n007|NA\n2|\n",
        "sep=:\nid:name\n007:NA\n2:\n",
        "\n\nid,name\n\n007,NA\n,\n  \n2,\n",
        "Stock list\n\nid,name\n007,NA\n2,\n",
        "Stock list;\nprinted today;\n;\nid;name\n007;NA\n2;\n",
        "Stock list, spring\nid;name\n007;NA\n2;\n",
        "id,name,\n007,NA,\n2,,\n",
        "id,name\n007,NA,\n2,,\n",
        "id,name,\n007,NA\n2,\n",
        ",id,name\n,007,NA\n,2,\n",
        "id, name\n007, NA\n2, \n",
        "\"id\", \"name\"\n\"007\", \"NA\"\n\"2\", \"\"\n",
        " id ,name \n007,NA\n2,\n"
      })
  void everyWayOfSavingGivesTheSameTable(String text) {
    Batch batch = csv(text);
    assertThat(table(batch)).containsExactly("id|name", "007|NA", "2|null");
    assertThat(malformed(batch)).isEmpty();

    batch.detections().getFirst().options().forEach(this::option);
    assertThat(table(csv(text))).containsExactly("id|name", "007|NA", "2|null");
  }

  @Test
  void aRegularFileIsReadInPlace() {
    Batch batch = csv("\uFEFFid,note\r\n1,\"a, b \"\"b\"\"\"\r\n2,é\r\n");
    assertThat(batch.select()).contains("in.csv");
    assertThat(table(batch)).containsExactly("id|note", "1|a, b \"b\"", "2|é");
    assertThat(lines(batch)).containsExactly(2L, 3L);
  }

  @Test
  void aFileOfSeveralBuffersIsReadWhateverTheirSize() {
    for (String note : List.of("\"two\nlines" + "x".repeat(60) + "\"", "y".repeat(71))) {
      List<String> records = IntStream.range(0, 300_000).mapToObj(i -> i + "," + note).toList();
      assertThat(table(csv("id,note\n" + String.join("\n", records))))
          .hasSize(300_001)
          .endsWith("299999|" + note.replace("\"", ""));
    }
  }

  @Test
  void raggedRecordsAreKeptAsWritten() {
    Batch batch =
        csv("id,name,sum\n1,Ida,5\n2,Roy, Jo,\n3\n4,\"two\nlines\",6\n5,\"x\ny\"\n6,Al,7\n");
    assertThat(table(batch)).containsExactly("id|name|sum", "1|Ida|5", "4|two\nlines|6", "6|Al|7");
    assertThat(lines(batch)).containsExactly(2L, 5L, 9L);
    assertThat(malformed(batch)).containsExactly("3: 2,Roy, Jo,", "4: 3", "7: 5,\"x\ny\"");
  }

  @Test
  void anUnclosedQuoteCostsOnlyItsLine() {
    Batch batch = csv("id,note\n1,\"open\n2,plain\n3,\"closed\"\n4,\"open\n5,last");
    assertThat(table(batch)).containsExactly("id|note", "2|plain", "3|closed", "5|last");
    assertThat(malformed(batch)).containsExactly("2: 1,\"open", "5: 4,\"open");
  }

  @Test
  void quotesInsideTextAreText() {
    Batch batch = csv("id,note\n1,5\" nail\n2,\"Big\" Joe\n3,\"a \"b\" c\"\n");
    assertThat(table(batch)).containsExactly("id|note", "1|5\" nail", "2|\"Big\" Joe");
    assertThat(malformed(batch)).containsExactly("4: 3,\"a \"b\" c\"");
  }

  @Test
  void twoStrayQuotesAreWarnedOf() {
    String text = "id,note\n1,\"a\n2,b\n3,c\"\n";
    assertThat(notes(csv(text))).contains("quote: none");
    option("quote", "none");
    assertThat(table(csv(text))).containsExactly("id|note", "1|\"a", "2|b", "3|c\"");
  }

  @Test
  void aHeaderIsNotTakenForATitle() {
    assertThat(table(csv("id,tags\n1,a;b\n2,c;d\n3,e;f,g\n4,h;i,j\n5,k;l\n")))
        .startsWith("id|tags", "1|a;b");
    assertThat(table(csv(",size\nx,5\ny,6\n"))).containsExactly("column_1|size", "x|5", "y|6");
    assertThat(table(csv("price\n1,5\n2,5\n3,5\n"))).containsExactly("price", "1,5", "2,5", "3,5");
    declared = List.of("Name");
    assertThat(table(csv("name\nRoy, Jo\nLee, Al\n")))
        .containsExactly("Name", "Roy, Jo", "Lee, Al");
  }

  @Test
  void declaredNamesFindTheHeader() {
    declared = List.of("id", "sum");
    Batch batch = csv("Printed by,Ida\nID,Name,SUM\n1,id,5\n");
    assertThat(table(batch)).containsExactly("id|Name|sum", "1|id|5");
    assertThat(notes(batch)).contains("1 title line", "line 2");
    assertThat(table(csv("key,word\n1,id\n2,sum\n"))).hasSize(3);
    declared = List.of("id");
    assertThat(table(csv("Printed by,Ida\nid,name\n1,Al\n"))).containsExactly("id|name", "1|Al");
  }

  @Test
  void anAmbiguousSeparatorIsNamed() {
    Batch batch = csv("Item;Price, net\na;1,5\n");
    assertThat(table(batch)).containsExactly("Item|Price, net", "a|1,5");
    assertThat(notes(batch)).contains("delimiter");
  }

  @Test
  void blankAndRepeatedNamesGetTheirOwnColumns() {
    assertThat(table(csv("id,ID,,id_2\n1,2,3,4\n")))
        .containsExactly("id|ID_3|column_3|id_2", "1|2|3|4");
  }

  @Test
  void optionsAreObeyed() {
    option("delimiter", "||");
    option("quote", "'");
    option("header", "false");
    option("skip_rows", "1");
    option("skip_footer", "1");
    option("null_values", "NA", "-");
    assertThat(table(csv("x||y\n'a||b'||NA\nc|d||-1\ntotal\n\n")))
        .containsExactly("column_1|column_2", "a||b|null", "c|d|-1");
  }

  @Test
  void aWrongOptionIsTheContractsFault() {
    option("delimeter", ";");
    write("in.csv", "a\n");
    assertThat(refusal("in.csv").kind()).isEqualTo(Failure.Kind.CONTRACT);
    assertThat(Intake.problem(source("in.csv")).orElseThrow().message()).contains("\"delimiter\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "utf-16", "utf-16le"})
  void anotherEncodingMustBeNamed(String encoding) {
    write("in.csv", "item,price\ntea,1\nthé,5 €\n".getBytes(Charset.forName(encoding)));
    Diagnostic said = refusal("in.csv").diagnostic();
    assertThat(said.message()).contains("encoding: " + encoding);
    assertThat(said.span().line()).isEqualTo(encoding.startsWith("utf") ? 1 : 3);
    option("encoding", encoding);
    assertThat(table(read("in.csv"))).containsExactly("item|price", "tea|1", "thé|5 €");
  }

  @Test
  void aBadByteFarIntoTheFileNamesItsLine() {
    write(
        "in.csv",
        ("a,b\n" + "1,2\n".repeat(200_000) + "é,3\n").getBytes(StandardCharsets.ISO_8859_1));
    assertThat(refusal("in.csv").diagnostic().span().line()).isEqualTo(200_002);
  }

  @Test
  void gzipIsReadWholeOrRefused() throws IOException {
    var zipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(zipped)) {
      out.write("a\tb\n1\t2\n".getBytes(StandardCharsets.UTF_8));
    }
    write("in.tsv.gz", zipped.toByteArray());
    assertThat(table(read("in.tsv.gz"))).containsExactly("a|b", "1|2");
    write("in.tsv.gz", Arrays.copyOf(zipped.toByteArray(), zipped.size() - 5));
    assertThat(refusal("in.tsv.gz")).hasMessageContaining("cut short");
  }

  @Test
  void filesMatchByNameAndKeepTheirOrder() {
    write("a.csv", "n,cost\n1,10\n");
    write("b.csv", "n,cost\n2,20\n");
    write("c.csv", "");
    write("d.CSV", "Title\nCOST;tax;n\n30;3;3\n");
    write("e.csv", "tax,n\n4,4\n");
    Batch batch = read("*.csv");
    assertThat(table(batch))
        .containsExactly("n|cost|tax", "1|10|null", "2|20|null", "3|30|3", "4|null|4");
    assertThat(fileIndexes(batch)).containsExactly(0L, 1L, 3L, 4L);
    assertThat(batch.detections().getFirst().options())
        .containsOnlyKeys("quote", "encoding", "header");
    assertThat(batch.origins().apply(2)).isEqualTo(new Origin(folder.resolve("d.CSV"), 3, true));
  }

  @Test
  void emptyFilesHaveNoRows() {
    assertThat(csv("").columns()).isEmpty();
    assertThat(rows(csv(""))).isEmpty();
    assertThat(table(csv("a,b\n"))).containsExactly("a|b");
    assertThat(rows(read("nothing*.csv"))).isEmpty();
  }

  @Test
  void theHeadStopsEarly() {
    write("in.csv", "a,b\n" + "1,2\n".repeat(1000));
    assertThat(rows(head("in.csv", 10))).hasSize(10);
  }

  @Test
  void everyOneOfManyBrokenUpRecordsKnowsItsLine() {
    Batch batch = csv("a,b\n" + "1,\"x\ny\"\n".repeat(10_000));
    for (long row : List.of(0L, 4095L, 4096L, 8192L, 9999L)) {
      assertThat(batch.origins().apply(row).line()).isEqualTo(2 + 2 * row);
    }
  }

  @Test
  void limitsAreRefusedByName() {
    write("in.csv", "a,".repeat(Limits.COLUMNS + 5) + "b\n");
    assertThat(refusal("in.csv")).hasMessageContaining("limit of 10000");
    write("in.csv", "a,b\n1," + "x".repeat(Limits.RECORD_BYTES + 100));
    assertThat(refusal("in.csv")).hasMessageContaining("line 2").hasMessageContaining("64 MB");
  }

  @Test
  void aLongCellComesBackWhole() {
    String cell = "é\n".repeat(1_000_000);
    assertThat(rows(csv("a,b\n1,\"" + cell + "\"\n2,3\n")).getFirst().get(1).equals(cell)).isTrue();
  }

  @Test
  void wholeLinesLandAsPayload() {
    format = "text";
    assertThat(table(csv("a,\"b\r\n\n {\"x\": 1} \n")))
        .containsExactly("payload", "a,\"b", " {\"x\": 1} ");
  }

  @Test
  void spacesThatAreNotEverywhereAreData() {
    assertThat(table(csv("\"a, b\",\"c\"\n1, 2\n"))).containsExactly("a, b|c", "1| 2");
    assertThat(table(csv("a, b\n1,2\n3, 4\n"))).containsExactly("a|b", "1|2", "3| 4");
  }

  @Test
  void aFileOfSeveralSlicesIsAuditedThroughout() {
    String half = "12345,\"a, b\",é\r\n".repeat(500_000);
    Batch regular = csv("a,b,c\r\n" + half + half);
    assertThat(regular.select()).contains("in.csv");
    assertThat(regular.rows()).isEqualTo(1_000_000);
    assertThat(malformed(csv("a,b,c\r\n" + half + "1,2,3,\r\n" + half)))
        .containsExactly("500002: 1,2,3,");
  }

  @Test
  void cellsThatMisleadDuckDbsThreadsAreNotReadInPlace() {
    for (String cell : List.of("\"a,\"", "\"a,  \"", "\"a,\"\"b\"\"\"")) {
      assertThat(csv("a,b\n1," + cell + "\n").select()).doesNotContain("in.csv");
    }
  }
}
