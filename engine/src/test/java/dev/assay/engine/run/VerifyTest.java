package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.ledger.Digest;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.stored.Place;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
  private final Project project;

  VerifyTest(@TempDir Path folder) {
    project =
        new Project(folder)
            .contract("source: {path: in.csv}\nmaterialization: {target_path: out}\n");
    project.write("in.csv", "id\n1\n").run();
    project.run();
  }

  @Test
  void entriesHoldTheHashesOfTheirFiles() throws IOException {
    Entry.Commit commit = project.history().entries(new Job()).getLast().commit();
    assertThat(commit.inputs())
        .containsExactly(
            new Entry.Hashed("in.csv", 5, Digest.of("id\n1\n".getBytes(StandardCharsets.UTF_8))));
    assertThat(commit.outputs())
        .extracting(Entry.Hashed::sha256)
        .containsExactly(Digest.of(Files.readAllBytes(project.files("out").getLast())));
    assertThat(commit.previous())
        .isEqualTo(Digest.of(Files.readAllBytes(project.path(".assay/out.ledger/00000001.json"))));
  }

  @Test
  void changedRemovedAndSmuggledPartsAreNamed() throws IOException {
    List<Path> parts = project.files("out");
    byte[] bytes = Files.readAllBytes(parts.getFirst());
    bytes[10]++;
    Files.write(parts.getFirst(), bytes);
    Path smuggled =
        Files.move(parts.getLast(), Place.successorOf(parts.getLast(), Instant.now(), "other"));
    assertThat(project.verify().failure()).isEqualTo(Failure.Kind.DATA);
    assertThat(project.verify().diagnostics())
        .extracting(Diagnostic::file)
        .containsExactlyInAnyOrder(parts.getFirst(), parts.getLast(), smuggled);
  }

  @Test
  void anEditedEntryBreaksTheChain() throws IOException {
    Path entry = project.path(".assay/out.ledger/00000001.json");
    Files.writeString(entry, Files.readString(entry).replace("\"good\":1", "\"good\":2"));
    assertThat(Project.said(project.verify())).contains("00000001.json was changed");
  }

  @Test
  void theLogMissesARemovedLedger() {
    Folders.discard(project.path(".assay/out.ledger"));
    assertThat(Project.said(project.verify())).contains("lost its record");
  }

  @Test
  void aLaterAppendDoesNotCoverUpAChange() {
    project.edit("target_path: out", "target_path: out.csv").run();
    assertThat(Project.said(project.write("out.csv", "id\n9\n").run(Mode.NEXT, null)))
        .contains("out.csv was changed");
    project.run();
    assertThat(Project.said(project.verify())).contains("out.csv had been changed");
    project.run(Mode.REBUILD, "default");
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @Test
  void stateOfALaterFormatIsRefused() throws IOException {
    Path state = project.path(".assay/out.ledger/state.json");
    Files.writeString(state, Files.readString(state).replace("\"format\":1", "\"format\":2"));
    assertThat(Project.said(project.attempt())).contains("later release");
    assertThat(project.files("out")).hasSize(2);
  }
}
