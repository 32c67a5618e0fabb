package dev.assay.spark;

import dev.assay.engine.Project;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the engine's cases on both engines. That takes minutes, so it runs every {@code
 * spark.stride}-th case, or those whose names match {@code spark.cases}.
 */
class CasesTest {
  @TempDir Path temp;

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    var _ = Twins.server();
    List<Mapping> all;
    try (Stream<Path> files = Files.list(Path.of("../src/test/cases"))) {
      all =
          files
              .sorted()
              .flatMap(file -> ((Sequence) Yaml.parse(Yaml.read(file), _ -> {})).items().stream())
              .map(Mapping.class::cast)
              .toList();
    }
    String names = System.getProperty("spark.cases");
    return IntStream.range(0, all.size())
        .filter(
            i ->
                names == null
                    ? i % Integer.getInteger("spark.stride", 40) == 0
                    : text(all.get(i), "name").matches(names))
        .mapToObj(all::get)
        .map(each -> DynamicTest.dynamicTest(text(each, "name"), () -> replay(each)));
  }

  private void replay(Mapping given) throws IOException {
    Twins twins = new Twins(Files.createTempDirectory(temp, "case"));
    twins.write("in.csv", text(given, "csv"));
    if (given.get("files").orElse(null) instanceof Mapping files) {
      for (Mapping.Entry file : files.entries()) {
        twins.write(file.key().text(), ((Scalar) file.value()).text());
      }
    }
    twins.agreeOn(Project.completed(text(given, "contract")));
  }

  private static String text(Mapping given, String key) {
    return given.get(key).map(node -> ((Scalar) node).text()).orElse("");
  }
}
