package dev.assay.app.window.model;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Copies of unsaved text, which outlive a crash. Every call touches the disk. */
public final class Recovery {
  private final Path folder;

  Recovery(Path folder) {
    this.folder = folder;
  }

  void keep(Path contract, String text) {
    Properties entry = new Properties();
    entry.setProperty("contract", contract.toString());
    entry.setProperty("text", text);
    entry.setProperty("owner", identity(ProcessHandle.current()));
    PropertiesFile.write(fileFor(contract), entry);
  }

  void forget(Path contract) {
    Folders.discard(fileFor(contract));
  }

  /** The unsaved texts of windows that are no longer open, by the contract that each is for. */
  public Map<Path, String> abandoned() {
    Map<Path, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      files
          .map(PropertiesFile::read)
          .filter(entry -> entry.containsKey("contract") && entry.containsKey("text"))
          .filter(entry -> !isRunning(entry.getProperty("owner", "")))
          .forEach(
              entry ->
                  texts.put(Path.of(entry.getProperty("contract")), entry.getProperty("text")));
    } catch (IOException _) {
      // Nothing was ever left unsaved.
    }
    return texts;
  }

  private Path fileFor(Path contract) {
    return folder.resolve(Keys.of(contract) + ".properties");
  }

  private static boolean isRunning(String owner) {
    return owner.matches("\\d{1,18}@.*")
        && ProcessHandle.of(Long.parseLong(owner.substring(0, owner.indexOf('@'))))
            .map(Recovery::identity)
            .equals(Optional.of(owner));
  }

  // The start time tells a process from a later one that was given its number.
  private static String identity(ProcessHandle process) {
    return process.pid()
        + "@"
        + process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
  }
}
