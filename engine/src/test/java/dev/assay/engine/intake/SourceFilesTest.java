package dev.assay.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SourceFilesTest extends Reads {
  private static final List<String> FILES =
      List.of(
          "d/.hidden.csv",
          "d/B.CSV",
          "d/_quarantine/q.csv",
          "d/a.csv",
          "d/a1.csv",
          "d/a[1].csv",
          "d/day=1/p.parquet",
          "d/notes.md",
          "d/old/c.csv",
          "d/~$book.xlsx",
          "e[2]/x.csv");

  private void assertLists(String path, String... expected) {
    FILES.forEach(name -> write(name, "x"));
    assertThat(SourceFiles.list(source(path)).stream().map(SourceFile::path))
        .containsExactlyElementsOf(Stream.of(expected).map(folder::resolve).toList());
    assertThat(
            FILES.stream()
                .filter(name -> SourceFiles.wouldRead(source(path), folder.resolve(name))))
        .containsExactly(expected);
  }

  @Test
  void globs() {
    assertLists("d/*.csv", "d/B.CSV", "d/a.csv", "d/a1.csv", "d/a[1].csv");
    assertLists("./d/../d/a?.csv", "d/a1.csv");
    assertLists("**/{a,c}.csv", "d/a.csv", "d/old/c.csv");
    assertLists("d/*/*", "d/day=1/p.parquet", "d/old/c.csv");
    assertLists("d/day=*", "d/day=1/p.parquet");
    assertLists("missing/*.csv");
    assertLists("d/[!b-z][0-9]*", "d/a1.csv");
    assertLists("d/a[[]*", "d/a[1].csv");
    write("d/" + "a".repeat(200), "x");
    assertLists("d/" + "*a".repeat(40) + "b");
    assertThat(refusal("d/[a.csv").kind()).isEqualTo(Failure.Kind.CONTRACT);
  }

  @Test
  void aPathThatExistsIsNoGlob() {
    assertLists("d/a[1].csv", "d/a[1].csv");
    assertLists("e[2]/*.csv", "e[2]/x.csv");
    assertLists("d/_quarantine/q.csv", "d/_quarantine/q.csv");
  }

  @Test
  void folders() {
    assertLists(
        "d", "d/B.CSV", "d/a.csv", "d/a1.csv", "d/a[1].csv", "d/day=1/p.parquet", "d/old/c.csv");
    format = "parquet";
    assertLists("d/", "d/day=1/p.parquet");
    pattern = "[acp].*";
    assertLists("d", "d/a.csv", "d/day=1/p.parquet");
  }

  @Test
  void filesLeftOutOfAFolderAreReported() {
    write("d/a.csv", "n\n1\n");
    write("d/b.dat", "n\n2\n");
    assertThat(notes(read("d"))).contains("b.dat");
    format = "csv";
    assertThat(table(read("d"))).containsExactly("n", "1", "2");
  }

  @Test
  void filesLeftOutAreReportedHoweverManyWereRead() {
    for (int i = 0; i < 100; i++) {
      write("d/" + i + ".csv", "n,m" + i + "\n1,2\n");
    }
    write("d/b.dat", "n\n2\n");
    assertThat(notes(read("d"))).contains("b.dat");
  }

  @Test
  void aTargetThatDoesNotExistYetIsKnownToBeRead() {
    assertThat(SourceFiles.wouldRead(source("bronze"), folder.resolve("bronze/day=1/part.parquet")))
        .isTrue();
    assertThat(SourceFiles.wouldRead(source("*.parquet"), folder.resolve("out.parquet"))).isTrue();
    assertThat(SourceFiles.wouldRead(source("bronze"), folder.resolve("bronze2/part.parquet")))
        .isFalse();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksNeitherLoopNorHideATarget() throws IOException {
    write("d/a.csv", "x");
    Files.createSymbolicLink(folder.resolve("d/again"), folder.resolve("d"));
    Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("d"));
    assertThat(SourceFiles.list(source("d"))).hasSize(1);
    assertThat(SourceFiles.wouldRead(source("d/*.csv"), folder.resolve("alias/out.csv"))).isTrue();
  }

  @Test
  void theStampChangesWithTheFile() throws IOException {
    Path file = write("a.csv", "x");
    String before = SourceFiles.list(source("a.csv")).getFirst().stamp();
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(SourceFiles.list(source("a.csv")).getFirst().stamp()).isNotEqualTo(before);
  }
}
