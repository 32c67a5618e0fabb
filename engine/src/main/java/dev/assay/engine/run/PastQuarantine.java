package dev.assay.engine.run;

import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Row;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.StoredFile;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Quarantine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first of the rows that one run quarantined, as they stand today.
 *
 * @param rows as text, with null for an empty value
 * @param total how many of the run's entries the quarantine holds
 */
public record PastQuarantine(List<String> columns, List<List<@Nullable String>> rows, long total) {
  private static final PastQuarantine NONE = new PastQuarantine(List.of(), List.of(), 0);

  static PastQuarantine of(Target target, Entry entry, int most, Job job) {
    target.volume().refresh();
    Ledger ledger = Ledger.of(target);
    Entry.Commit commit = entry.commit();
    if (commit == null || !ledger.holds(commit.number(), entry.runId())) {
      return NONE;
    }
    Map<String, StoredFile> records = ledger.recorded().files();
    // One commit's entries lie together, in one file.
    for (SourceFile file : Place.of(target, target.quarantine()).files(target.span())) {
      StoredFile record = records.get(ledger.nameOf(file.path()));
      long first = record == null ? 0 : record.rowsUpTo(commit.number() - 1);
      long count =
          record == null || record.size() != file.size()
              ? 0
              : record.rowsUpTo(commit.number()) - first;
      if (count > 0) {
        return read(file.local(job), first, count, most, job);
      }
    }
    return NONE;
  }

  private static PastQuarantine read(Path file, long first, long count, int most, Job job) {
    try (Database database = Database.open();
        Session session = database.session(job)) {
      String from = "FROM read_parquet(" + Sql.file(file) + ", hive_partitioning = false)";
      List<String> stored = session.describe(from).stream().map(Column::name).toList();
      Map<String, String> values = new LinkedHashMap<>();
      values.put("State", Quarantine.STATE);
      if (stored.contains(Quarantine.ERRORS)) {
        values.put(
            "Failed rules",
            "array_to_string(list_transform("
                + Quarantine.ERRORS
                + ", lambda e: regexp_extract(e, '^Rule failed: (.*?) \\(', 1)), ', ')");
      }
      stored.stream()
          .filter(
              name ->
                  !name.startsWith(Lineage.PREFIX)
                      && !name.equals(Quarantine.STATE)
                      && !name.equals(Quarantine.REPROCESSED))
          .forEach(
              name ->
                  values.put(
                      values.containsKey(name) ? name + " " : name,
                      "coalesce(%s::VARCHAR, %s)"
                          .formatted(Sql.name(name), Quarantine.rawIn(Quarantine.RAW, name))));
      String sql =
          "SELECT "
              + String.join(", ", values.values())
              + " "
              + from
              + " LIMIT "
              + Math.min(count, most)
              + " OFFSET "
              + first;
      return new PastQuarantine(
          List.copyOf(values.keySet()),
          session.query(sql, row -> cells(row, values.size())),
          count);
    }
  }

  private static List<@Nullable String> cells(Row row, int width) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      cells.add(row.text(i));
    }
    return cells;
  }
}
