package dev.assay.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** What the window remembers from one start to the next. */
public final class Settings {
  private static final int RECENT_FILES = 8;

  private final Path file;
  private final Executor disk;
  private final Properties values;

  Settings(Path file, Executor disk) {
    this.file = file;
    this.disk = disk;
    values = PropertiesFile.read(file);
  }

  public double number(String key, double otherwise) {
    try {
      return Double.parseDouble(values.getProperty(key, ""));
    } catch (NumberFormatException _) {
      return otherwise;
    }
  }

  public boolean flag(String key, boolean otherwise) {
    return Boolean.parseBoolean(values.getProperty(key, String.valueOf(otherwise)));
  }

  /** Takes effect at once, and reaches the disk with the next {@link #store}. */
  public void put(String key, Object value) {
    values.setProperty(key, value.toString());
  }

  public List<Path> recent() {
    return lines("recent").stream().map(Path::of).toList();
  }

  List<String> lines(String key) {
    return values.getProperty(key, "").lines().toList();
  }

  void putLines(String key, List<String> lines) {
    put(key, String.join("\n", lines));
    store();
  }

  public void remember(Path opened) {
    putLines(
        "recent",
        Stream.concat(Stream.of(opened), recent().stream())
            .distinct()
            .limit(RECENT_FILES)
            .map(Path::toString)
            .toList());
  }

  public void store() {
    Properties copy = (Properties) values.clone();
    disk.execute(() -> PropertiesFile.write(file, copy));
  }
}
