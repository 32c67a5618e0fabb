package dev.assay.engine.export;

import dev.assay.engine.inspect.Excerpt;
import dev.assay.engine.intake.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows for a person to read.
 *
 * @param explained whether each row is followed by its reasons, its file and its line
 */
record Spreadsheet(String title, Excerpt rows, boolean explained) {
  List<String> header() {
    List<String> header = new ArrayList<>(rows.columns());
    if (explained) {
      Stream.of("reasons", "source_file", "source_line").map(this::unused).forEach(header::add);
    }
    return header;
  }

  List<Excerpt.Cell> cells(Excerpt.Line line) {
    if (!explained) {
      return line.cells();
    }
    Origin origin = line.origin();
    List<Excerpt.Cell> cells = new ArrayList<>(line.cells());
    cells.add(
        new Excerpt.Cell(
            line.failed().isEmpty() ? null : line.reasons(), Excerpt.Form.TEXT, false));
    cells.add(
        new Excerpt.Cell(
            origin == null ? null : String.valueOf(origin.file().getFileName()),
            Excerpt.Form.TEXT,
            false));
    cells.add(
        new Excerpt.Cell(
            origin == null ? null : String.valueOf(origin.line()), Excerpt.Form.NUMBER, false));
    return cells;
  }

  private String unused(String name) {
    return rows.columns().stream().anyMatch(name::equalsIgnoreCase) ? unused("_" + name) : name;
  }
}
