package dev.assay.engine.bind;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** What the options of a pipeline file's node do to the rows that it reads. */
final class NodeRows {
  private static final String INSTANT = "TIMESTAMP WITH TIME ZONE";

  private NodeRows() {}

  /** With the times of their files. A column that the source has itself stays as it is. */
  static Table dated(Table table, List<String> columns, List<SourceFile> files, Term fileNumber) {
    Table dated = table;
    for (String column : columns) {
      boolean day = column.equals(NodeOptions.FILE_DAY);
      String values =
          files.stream()
              .map(SourceFile::modified)
              .map(
                  time ->
                      day
                          ? "DATE '" + LocalDate.ofInstant(time, ZoneOffset.UTC) + "'"
                          : "TIMESTAMPTZ '" + time.truncatedTo(ChronoUnit.MICROS) + "'")
              .collect(joining(", "));
      String type = day ? "DATE" : INSTANT;
      Term term =
          files.size() == 1
              ? Term.of(type, values)
              : Term.of(type, "[" + values + "][" + fileNumber + " + 1]", fileNumber);
      // A file without a header has no rows to date.
      if (!table.columns().isEmpty() && table.find(column).isEmpty()) {
        dated = dated.with(Slot.read(column, term, false));
      }
    }
    return dated;
  }

  /** Lineage would make equal rows differ in a SELECT DISTINCT *, and come twice out of a join. */
  static Table plain(Table table, Stage stage) {
    NodeOptions node = stage.node();
    return node != null && node.hidesLineage()
        ? table.without(slot -> slot.name().startsWith(Lineage.PREFIX))
        : table;
  }
}
