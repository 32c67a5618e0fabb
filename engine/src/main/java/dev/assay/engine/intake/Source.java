package dev.assay.engine.intake;

import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Term;
import dev.assay.engine.storage.Volume;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which files a stage or a link reads, and how.
 *
 * @param folder what a relative {@code path} starts from
 * @param path a file, a folder or a glob
 * @param options the entries of {@code source.options} as written; all but {@code null_values} have
 *     one value
 * @param flatten the nested columns to flatten; empty for all of them, and null for none
 * @param declared the column names that the contract expects, which help to find the header
 * @param span where the contract names the path
 * @param feed what gives the rows, where no files do
 */
public record Source(
    Path folder,
    String path,
    @Nullable String format,
    @Nullable String pattern,
    Map<String, Option> options,
    @Nullable List<String> flatten,
    List<String> declared,
    Span span,
    @Nullable Feed feed,
    Volume volume) {
  /** The keys of {@code options}. */
  public static final List<String> OPTIONS =
      List.of(
          "delimiter",
          "quote",
          "header",
          "skip_rows",
          "skip_footer",
          "encoding",
          "null_values",
          "sheet");

  public Source(
      Path folder,
      String path,
      @Nullable String format,
      @Nullable String pattern,
      Map<String, Option> options,
      @Nullable List<String> flatten,
      List<String> declared,
      Span span) {
    this(folder, path, format, pattern, options, flatten, declared, span, null, Volume.disk());
  }

  public Source fedBy(Feed rows) {
    return new Source(
        folder, path, format, pattern, options, flatten, declared, span, rows, volume);
  }

  public Source on(Volume other) {
    return new Source(folder, path, format, pattern, options, flatten, declared, span, feed, other);
  }

  /** A column as this source would read it from a file: without its {@code null_values}. */
  public Term withNulls(Term value) {
    Option nulls = options.get("null_values");
    return nulls == null || !value.isText()
        ? value
        : Term.of(value.type(), Union.withNulls(value.id(), nulls.values()), value);
  }

  public boolean namesDelta() {
    return format != null && format.strip().equalsIgnoreCase("delta");
  }

  /** One entry of {@code source.options}. */
  public record Option(List<String> values, Span span) {}
}
