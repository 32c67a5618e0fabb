package dev.assay.engine.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.core.Job;
import dev.assay.engine.inspect.Difference;
import dev.assay.engine.language.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  @TempDir Path folder;

  @Test
  void countsRowsByRuleAndByColumn() {
    Difference difference =
        between(
            "quality: {row_rules: [{name: small, sql: n < 10}]}",
            """
        model: {fields: [{name: n, type: float}]}
        transformations: [{lower: name}, {filter: {sql: id <> 5}}, {derive: {field: twice, sql: n * 2}}]
        quality: {row_rules: [{name: big, sql: n > 2}]}""");

    assertThat(described(difference.quarantined()))
        .containsExactly("big 1 line 2: id = \"1\", n = \"1.0\"");
    assertThat(described(difference.released()))
        .containsExactly("small 1 line 4: id = \"3\", n = \"50.0\"");
    assertThat(described(difference.changed())).containsExactly("name 1 line 3: \"Bo\" → \"bo\"");
    assertThat(difference.removed()).isEqualTo(1);
    assertThat(difference.addedColumns()).containsExactly("twice");
  }

  @Test
  void followsRowsThroughAnExplode() {
    String steps =
        "transformations: [{split: {field: tags, delimiter: ' '}}, {explode: {field: tags}}%s]";

    Difference difference = between(steps.formatted(""), steps.formatted(", {upper: tags}"));

    assertThat(described(difference.changed()))
        .containsExactly("tags 1 line 2: \"a, b\" → \"A, B\"");
  }

  @Test
  void aNewMaskDoesNotShowWhatItHides() {
    Difference difference = between("", "model: {fields: [{name: name, masking: redact}]}");

    assertThat(difference.changed().rows()).isEqualTo(5);
    assertThat(difference.toString()).doesNotContain("Bo");
  }

  private static List<String> described(Difference.Part part) {
    return part.causes().stream()
        .map(
            cause ->
                cause.name()
                    + " "
                    + cause.rows()
                    + " line "
                    + cause.examples().getFirst().origin().line()
                    + ": "
                    + cause.examples().getFirst().text())
        .toList();
  }

  private Difference between(String old, String changed) {
    Project project = new Project(folder);
    project.write(
        "in.csv", "id,name,n,tags\n1,al,1,a b\n2,Bo,5,1\n3,Cy,50,2\n4,di,6,3\n5,ed,7,4\n");
    project.write("elsewhere/old.yaml", Project.completed(old));
    project.write("contract.yaml", Project.completed(changed));
    return Comparison.of(
            folder.resolve("elsewhere/old.yaml"),
            project.contract(),
            Selection.ALL,
            Map.of(),
            new Job())
        .getFirst()
        .difference()
        .orElseThrow();
  }
}
