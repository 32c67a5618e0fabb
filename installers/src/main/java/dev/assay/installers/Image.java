package dev.assay.installers;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The program with its runtime, in a folder that works wherever it is put. */
record Image(Project project, Platform platform) {
  /** A JVM may refuse a start-up cache whose jars have other dates, so packages keep this one. */
  static final Instant DATE = Instant.parse("2026-01-01T00:00:00Z");

  private static final String MAIN_JAR = "assay.jar";

  void make() throws IOException {
    makeLaunchers();
    Path app = platform.app();
    Trees.copy(project.built("app").resolve("lib"), app.resolve("lib"));
    Trees.copy(project.built("app").resolve("connectors"), app.resolve("connectors"));
    Trees.deleteFiles(app.resolve("lib"), "*.marker");
    new Natives(System.getProperty("os.name"), System.getProperty("os.arch")).arrange(app);
    Licences.gather(project, app);
    copySamples(app.resolve("samples"));
    for (Path file : Trees.files(app, "*.jar")) {
      Files.setLastModifiedTime(file, FileTime.from(DATE));
    }
    train("commands");
    train("window");
    platform.finish();
  }

  /**
   * jpackage would put every jar on the class path, so it gets only the one that names the rest.
   */
  private void makeLaunchers() throws IOException {
    Path input = Files.createDirectory(project.work().resolve("input"));
    Files.copy(project.built("app").resolve(MAIN_JAR), input.resolve(MAIN_JAR));
    Properties console = new Properties();
    console.setProperty("java-options", String.join(" ", launcherOptions("commands")));
    console.setProperty("win-console", "true");
    List.of("win-menu", "win-shortcut", "linux-shortcut")
        .forEach(key -> console.setProperty(key, "false"));
    Path consoleFile = project.work().resolve("assay.properties");
    try (Writer writer = Files.newBufferedWriter(consoleFile)) {
      console.store(writer, null);
    }
    List<String> options = new ArrayList<>(platform.imageOptions());
    options.addAll(List.of("--type", "app-image", "--dest", project.images().toString()));
    options.addAll(
        List.of("--runtime-image", project.built("jlink").resolve("runtime").toString()));
    options.addAll(List.of("--input", input.toString(), "--main-jar", MAIN_JAR));
    options.addAll(List.of("--add-launcher", "assay=" + consoleFile));
    launcherOptions("window").forEach(option -> options.addAll(List.of("--java-options", option)));
    Tools.jpackage(platform, options, Map.of());
  }

  private List<String> launcherOptions(String cache) throws IOException {
    List<String> options = new ArrayList<>(Files.readAllLines(jvmOptions()));
    options.removeIf(line -> line.isBlank() || line.startsWith("#"));
    options.add("-Djava.library.path=$APPDIR");
    options.add("-XX:AOTCache=$APPDIR/" + cache + ".aot");
    return options;
  }

  private void copySamples(Path samples) throws IOException {
    Trees.copy(project.root().resolve("sample-data"), samples);
    for (Path sample : Trees.children(samples)) {
      Trees.delete(sample.resolve("out"));
      Trees.delete(sample.resolve(".assay"));
    }
  }

  /** The image's own runtime makes the cache, as no other build of the JVM can read it. */
  private void train(String cache) throws IOException {
    Path app = platform.app();
    Tools.run(
        List.of(
            platform.java().toString(),
            "@" + jvmOptions(),
            "-Djava.library.path=" + app,
            "-XX:AOTCacheOutput=" + app.resolve(cache + ".aot"),
            "-cp",
            app.resolve(MAIN_JAR).toString(),
            "dev.assay.app.Training",
            cache,
            app.resolve("samples").toString()),
        Map.of());
    // The JVM makes it read-only, which Windows would not let an upgrade or a new build replace.
    if (!app.resolve(cache + ".aot").toFile().setWritable(true)) {
      throw new IOException("The JVM made no start-up cache for the " + cache + ".");
    }
  }

  private Path jvmOptions() {
    return project.root().resolve("scripts/jvm.options");
  }
}
