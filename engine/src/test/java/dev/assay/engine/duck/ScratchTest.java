package dev.assay.engine.duck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path temp;

  @Test
  void onlyAFolderThatNobodyHoldsIsSwept() throws IOException {
    for (String name : List.of("assay-rows-dead", "assay-rows-held", "assay-rows-young", "other")) {
      Path lock = Files.createFile(Files.createDirectory(temp.resolve(name)).resolve("lock"));
      if (!name.endsWith("young")) {
        Files.setLastModifiedTime(lock, FileTime.fromMillis(0));
      }
    }
    try (Lock _ = Lock.take(temp.resolve("assay-rows-held"), "lock", Duration.ZERO).orElseThrow()) {
      Scratch.sweep(temp);
    }
    assertThat(temp.toFile().list())
        .containsExactlyInAnyOrder("assay-rows-held", "assay-rows-young", "other");
  }
}
