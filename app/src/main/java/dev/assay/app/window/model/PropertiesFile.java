package dev.assay.app.window.model;

import dev.assay.engine.core.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The window's own small files. It works on without them, so their faults are not reported. */
final class PropertiesFile {
  private PropertiesFile() {}

  static Properties read(Path file) {
    Properties values = new Properties();
    try {
      values.load(new StringReader(Files.readString(file)));
    } catch (IOException | IllegalArgumentException _) {
      values.clear();
    }
    return values;
  }

  static void write(Path file, Properties values) {
    try {
      StringWriter text = new StringWriter();
      values.setProperty("format", "1");
      values.store(text, null);
      TextFile.of(text.toString()).write(file);
    } catch (IOException | Failure _) {
      // A read-only home folder costs the remembered layout, and nothing else.
    }
  }
}
