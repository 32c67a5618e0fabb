package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Job;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatteningStageTest {
  private final Project project;

  FlatteningStageTest(@TempDir Path folder) {
    project =
        new Project(folder)
            .write("in.jsonl", "{\"home\": {\"city\": \"Oslo\"}}\n")
            .contract(
                """
                stages:
                  bronze:
                    source: {path: in.jsonl}
                    materialization: {strategy: overwrite, target_path: bronze}
                  silver:
                    source: {path: bronze, flatten_nested: true}
                    model: {fields: [{name: home_city, type: string, required: true}]}
                    materialization: {strategy: overwrite, target_path: silver}
                """);
  }

  @Test
  void aRunFlattensWhatAnEarlierStageWrites() {
    assertThat(Project.said(project.attempt())).isEmpty();
    assertThat(project.rows("silver", "home_city")).containsExactly("Oslo");
  }

  @Test
  void aDryRunSaysWhatWouldLetItCount() {
    Report dry = new Runner(Map.of()).run(project.request(Mode.NEXT, null, true), new Job());
    assertThat(Project.said(dry)).contains("set this flatten_nested in that stage too");

    project.edit("in.jsonl}", "in.jsonl, flatten_nested: true}");
    assertThat(project.run().good()).isEqualTo(1);
  }
}
