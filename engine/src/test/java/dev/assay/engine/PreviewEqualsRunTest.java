package dev.assay.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project.Editor;
import dev.assay.engine.Project.Result;
import dev.assay.engine.core.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random contracts over random rows. One preview is edited from each contract to the next, so that
 * its cache is tried too.
 */
class PreviewEqualsRunTest {
  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void thePreviewAndARunGiveTheSameRows(long seed) {
    Random random = new Random(seed);
    Project project = new Project(temp);
    project.write("in.csv", RandomContracts.rows(random));
    project.write("kinds.csv", RandomContracts.KINDS);
    try (Editor editor = new Editor(project)) {
      for (int round = 0; round < 8; round++) {
        String contract = RandomContracts.contract(random, round);
        Result previewed = editor.result(editor.type(contract));
        Result run = project.run(contract);

        assertThat(run.diagnostics()).as(contract).noneMatch(Diagnostic::isError);
        assertThat(run.stage().counts().addUp()).as(contract).isTrue();
        assertThat(previewed.stage().counts()).as(contract).isEqualTo(run.stage().counts());
        assertThat(failures(previewed)).as(contract).isEqualTo(failures(run));
        assertThat(previewed.good()).as(contract).isEqualTo(run.good());
        assertThat(previewed.quarantined().lines(previewed.quarantined().columns()))
            .as(contract)
            .isEqualTo(run.quarantined().lines(previewed.quarantined().columns()));
        assertThat(run.good().rows()).hasSize((int) run.stage().counts().good());
        assertThat(run.quarantined().rows()).hasSize((int) run.stage().counts().quarantined());
      }
    }
  }

  private static List<String> failures(Result result) {
    return result.stage().rules().stream()
        .map(rule -> rule.label().name() + "=" + rule.failed())
        .toList();
  }
}
