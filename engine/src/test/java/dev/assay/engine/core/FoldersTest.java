package dev.assay.engine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FoldersTest {
  private static final Path HOME = Path.of("home").toAbsolutePath();
  private static final Path OTHER = Path.of("other").toAbsolutePath();

  @Test
  void settingsLieWhereEachPlatformKeepsThem() {
    assertThat(Folders.ofUser("Linux", HOME, Map.of()))
        .isEqualTo(HOME.resolve(".local/share/assay"));
    assertThat(Folders.ofUser("Mac OS X", HOME, Map.of()))
        .isEqualTo(HOME.resolve("Library/Application Support/Assay"));
    assertThat(Folders.ofUser("Windows 11", HOME, Map.of("LOCALAPPDATA", OTHER.toString())))
        .isEqualTo(OTHER.resolve("Assay"));
  }

  @Test
  void onlyAnAbsoluteFolderMovesThem() {
    assertThat(Folders.ofUser("Linux", HOME, Map.of("XDG_DATA_HOME", OTHER.toString())))
        .isEqualTo(OTHER.resolve("assay"));
    assertThat(Folders.ofUser("Linux", HOME, Map.of("XDG_DATA_HOME", "here")))
        .isEqualTo(HOME.resolve(".local/share/assay"));
  }
}
