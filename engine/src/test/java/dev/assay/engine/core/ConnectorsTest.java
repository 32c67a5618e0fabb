package dev.assay.engine.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorsTest {
  public interface Service {}

  public static final class Provider implements Service {}

  @Test
  void aFoldersJarsProvideWhatTheClassPathLacks(@TempDir Path folder) throws IOException {
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("some.jar")))) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + Service.class.getName()));
      jar.write(Provider.class.getName().getBytes(UTF_8));
    }
    try (var loader = (URLClassLoader) Connectors.loader(folder)) {
      assertThat(ServiceLoader.load(Service.class, loader))
          .hasOnlyElementsOfType(Provider.class)
          .hasSize(1);
      assertThat(Connectors.loader(folder)).isSameAs(loader);
    }
  }

  @Test
  void aMissingConnectorIsNamed() {
    assertThatThrownBy(() -> Connectors.load("absent", Service.class, Span.NONE))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("assay-absent");
  }
}
