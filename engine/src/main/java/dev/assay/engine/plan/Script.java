package dev.assay.engine.plan;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.storage.Volume;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Python that makes a stage's rows out of its good ones.
 *
 * @param folder the contract's, in which it runs
 * @param frames polars or pandas
 * @param output the file that it writes its rows to, if it chooses one itself
 * @param format of the file with its rows: parquet or csv
 * @param variables the environment that it runs in
 */
public record Script(
    Path file,
    boolean notebook,
    Path folder,
    String frames,
    String entrypoint,
    ObjectNode arguments,
    @Nullable String kernel,
    @Nullable Path output,
    String format,
    Duration limit,
    Map<String, String> variables,
    Span span) {
  /** Its key in a contract, and its step's kind. */
  public static final String KEY = "external_logic";

  /** Changes with the settings, and whenever the file is saved. It looks at the disk. */
  public String version() {
    return Keys.of(
        file,
        stamp(file),
        notebook,
        frames,
        entrypoint,
        arguments,
        String.valueOf(kernel),
        String.valueOf(output),
        format);
  }

  /** As in "the notebook gold.ipynb". */
  public String title() {
    return (notebook ? "the notebook " : "the script ")
        + (file.startsWith(folder) ? folder.relativize(file) : file);
  }

  /** Changes when a file is written. Empty where there is none. */
  public static String stamp(Path file) {
    return Volume.disk().find(file).map(Volume.Item::tag).orElse("");
  }

  // The variables may hold secrets.
  @Override
  public String toString() {
    return title();
  }
}
