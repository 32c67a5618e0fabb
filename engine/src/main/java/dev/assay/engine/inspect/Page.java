package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Label;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some rows of a listing, from the position {@code first} on, with some of its columns. */
public record Page(long first, List<Entry> rows, Set<String> columns) {
  /**
   * One row.
   *
   * @param origin null for a row that a query made up
   * @param fresh whether the saved contract does not quarantine it, and this one does
   * @param failed every rule that it fails, warnings too
   * @param cells by column name; a row that ended early lacks later columns
   */
  public record Entry(
      RowId id,
      @Nullable Origin origin,
      Fate fate,
      boolean fresh,
      List<Label> failed,
      Map<String, Cell> cells) {}

  /**
   * One value.
   *
   * @param text null for a null; the original text where the value is {@code unreadable}
   * @param failed the failed rules that read it
   */
  public record Cell(
      @Nullable String text, boolean unreadable, @Nullable Change change, List<Label> failed) {}

  /** What a cell held before the step that is being looked at. */
  public record Change(@Nullable String earlier) {}

  public Optional<Entry> at(long position) {
    return position >= first && position < first + rows.size()
        ? Optional.of(rows.get((int) (position - first)))
        : Optional.empty();
  }

  /** As spreadsheets paste it. A text that one would take for a formula stays text. */
  public String tabSeparated(List<String> order) {
    return rows.stream()
        .map(
            row ->
                order.stream().map(column -> field(row.cells().get(column))).collect(joining("\t")))
        .collect(joining("\n"));
  }

  private static String field(@Nullable Cell cell) {
    String text = cell == null || cell.text() == null ? "" : cell.text();
    if (text.matches("(?s)[=+@-].*") && !text.matches("-\\d*\\.?\\d+([eE][+-]?\\d+)?")) {
      text = "'" + text;
    }
    return text.matches("(?s).*[\t\r\n\"].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
