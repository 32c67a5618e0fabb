package dev.assay.engine.inspect;

import dev.assay.engine.intake.Origin;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** Follows rows back to the lines that they were read from, through earlier stages too. */
final class Origins {
  private Origins() {}

  static Map<Integer, Origin> of(Inspection in, int depth, Table table, RoaringBitmap rows) {
    if (depth != RowId.MALFORMED) {
      return of(in, table.space(), rows);
    }
    Term line = table.space().terms().getFirst();
    Map<Integer, Origin> origins = new HashMap<>();
    in.values(table.space(), rows, List.of(line, table.file()))
        .forEach(
            (row, values) ->
                origins.put(
                    row,
                    new Origin(
                        Path.of(values.getOrDefault(table.file(), "")),
                        Long.parseLong(values.getOrDefault(line, "0")),
                        true)));
    return origins;
  }

  static Map<Integer, Origin> of(Inspection in, Space space, RoaringBitmap rows) {
    Map<Integer, Origin> origins = new HashMap<>();
    switch (space) {
      case Space.Read read ->
          rows.stream().forEach(row -> origins.put(row, read.batch().origins().apply(row)));
      case Space.Made made -> through(in, made.parent(), parents(in, made, rows), origins);
      case Space.Stacked stacked -> {
        long before = 0;
        for (Query.Input input : stacked.query().inputs()) {
          RoaringBitmap part = in.evaluator().set(input.rows());
          Map<Integer, Integer> sources = new HashMap<>();
          for (int row : rows) {
            if (row >= before && row - before < part.getLongCardinality()) {
              sources.put(row, part.select((int) (row - before)));
            }
          }
          through(in, input.rows().space(), sources, origins);
          before += part.getLongCardinality();
        }
      }
    }
    return origins;
  }

  /** The row that each was made from, where the step can tell. */
  static Map<Integer, Integer> parents(Inspection in, Space.Made made, RoaringBitmap rows) {
    Term parent = made.terms().getFirst();
    Map<Integer, Integer> parents = new HashMap<>();
    in.values(made, rows, List.of(parent))
        .forEach(
            (row, values) ->
                Optional.ofNullable(values.get(parent))
                    .ifPresent(number -> parents.put(row, Integer.valueOf(number))));
    return parents;
  }

  private static void through(
      Inspection in, Space earlier, Map<Integer, Integer> sources, Map<Integer, Origin> origins) {
    if (!sources.isEmpty()) {
      Map<Integer, Origin> found =
          of(
              in,
              earlier,
              RoaringBitmap.bitmapOf(sources.values().stream().mapToInt(row -> row).toArray()));
      sources.forEach(
          (row, source) ->
              Optional.ofNullable(found.get(source)).ifPresent(origin -> origins.put(row, origin)));
    }
  }
}
