package dev.assay.engine.core;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds heavy connectors when they are first used. An installed one is the jars in {@code
 * connectors/NAME}, beside the folder that holds the engine's jar. A program that embeds the engine
 * puts them on its class path instead.
 */
public final class Connectors {
  /** Like the classes that they define, loaders last as long as the process. */
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Connectors() {}

  /** A new instance of the connector's provider of a service. */
  public static <T> T load(String name, Class<T> service, Span span) {
    return ServiceLoader.load(service, loader(folder(name)))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.resource(
                    "This needs the connector 'assay-%s', which is neither in %s nor on the class path."
                        .formatted(name, folder(name)),
                    span));
  }

  /** Where a connector's jars are installed. The folder need not exist. */
  public static Path folder(String name) {
    try {
      URL engine = Connectors.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(engine.toURI()).resolve("../../connectors").resolve(name).normalize();
    } catch (URISyntaxException | RuntimeException _) {
      // An embedding program may load the engine from something other than a file.
      return Path.of("connectors", name).toAbsolutePath();
    }
  }

  /** Sees the engine's class path first, and then the jars that a folder held when first asked. */
  public static ClassLoader loader(Path folder) {
    ClassLoader engine = Connectors.class.getClassLoader();
    return Files.isDirectory(folder)
        ? LOADERS.computeIfAbsent(folder, _ -> new URLClassLoader(jars(folder), engine))
        : engine;
  }

  private static URL[] jars(Path folder) {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.jar")) {
      List<URL> found = new ArrayList<>();
      for (Path jar : jars) {
        found.add(jar.toUri().toURL());
      }
      return found.stream().sorted(Comparator.comparing(URL::getPath)).toArray(URL[]::new);
    } catch (IOException e) {
      throw Failure.io("list " + folder, e, Span.NONE);
    }
  }
}
