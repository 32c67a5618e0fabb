package dev.assay.app.window.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleTest {
  @Test
  void aDoubleClickCopiesASampleOutOfItsJar(@TempDir Path folder) throws Exception {
    Path jar = folder.resolve("samples.jar");
    try (FileSystem entries = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      for (int day = 0; day < 200; day++) {
        Files.writeString(entries.getPath(day + ".csv"), "n\n1\n");
      }
    }
    Path copy = folder.resolve("copy");
    Callable<Integer> click =
        () -> {
          Sample.copyFolderOf(URI.create("jar:" + jar.toUri() + "!/0.csv"), copy);
          return copy.toFile().list().length;
        };
    try (ExecutorService workers = Executors.newCachedThreadPool()) {
      assertThat(workers.invokeAll(Collections.nCopies(2, click)))
          .extracting(Future::get)
          .containsExactly(200, 200);
    }
  }
}
