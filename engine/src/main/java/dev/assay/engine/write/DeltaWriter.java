package dev.assay.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.StoredFile;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.storage.DeltaChange;
import dev.assay.engine.storage.DeltaChange.Statistics;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.DeltaVersion.DataFile;
import dev.assay.engine.storage.Lake;
import dev.assay.engine.stored.Partitions;
import dev.assay.engine.yaml.Document;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the parts that a commit adds and removes into a Delta table's next version. Make it before
 * reading the table: a version that comes after that is then met as a conflict.
 */
public final class DeltaWriter implements Parts {
  private static final int USUAL_CHECKPOINT_INTERVAL = 10;

  private final DeltaTable table;
  private final Target target;
  private final Transaction transaction;
  private final Session session;
  private final @Nullable DeltaVersion base;

  private final long now = System.currentTimeMillis();
  private final List<DeltaChange.Added> added = new ArrayList<>();
  private final Set<Path> removed = new HashSet<>();
  private final List<Scalar> partitionBy;

  /** {@code replaces} says that none of the stored rows stays. */
  public DeltaWriter(Target target, boolean replaces, Transaction transaction, Session session) {
    this.target = target;

    this.transaction = transaction;
    this.session = session;
    table = new DeltaTable(target.volume(), target.path());
    table.volume().refresh();
    base = table.latest(target.span()).orElse(null);
    partitionBy = partitionsOf(target, base, replaces);
  }

  /** Fails where the target's folder cannot take the stage's rows, whatever they are. */
  public static void check(Target target, boolean replaces) {
    DeltaTable table = new DeltaTable(target.volume(), target.path());
    if (!target.delta()) {
      if (Target.isFolder(target.path()) && table.exists()) {
        throw Failure.contract(
            table
                + " is a Delta table, whose readers would not see plain parts. Set format: delta.",
            target.span());
      }
      return;
    }
    DeltaVersion version = table.latest(target.span()).orElse(null);
    if (version == null && new Ledger(target.path(), target.volume(), false).hasFiles()) {
      throw Failure.contract(
          table
              + " holds Parquet parts but no Delta log, and a new table would leave their rows out. Choose another folder.",
          target.span());
    }
    if (version != null && !version.unwritable().isEmpty()) {
      throw Failure.resource(
          "Cannot write the Delta table %s: Assay does not support its feature %s."
              .formatted(table, String.join(", nor ", version.unwritable())),
          target.span());
    }
    var _ = partitionsOf(target, version, replaces);
  }

  private static List<Scalar> partitionsOf(
      Target target, @Nullable DeltaVersion base, boolean replaces) {
    if (base == null || (replaces && !target.partitionBy().isEmpty())) {
      return target.partitionBy();
    }
    List<String> own = base.schema().partitionBy();
    String wanted = target.partitionBy().stream().map(Scalar::text).collect(joining(", "));
    if (!wanted.isEmpty() && !wanted.equalsIgnoreCase(String.join(", ", own))) {
      throw Failure.contract(
          "The Delta table is partitioned by %s. To partition it by %s, run the stage with --stage and --rebuild."
              .formatted(own.isEmpty() ? "nothing" : String.join(", ", own), wanted),
          target.partitionBy().getFirst().span());
    }
    return own.stream()
        .map(name -> new Scalar(name, true, target.span(), new Document(name)))
        .toList();
  }

  public List<Scalar> partitionBy() {
    return partitionBy;
  }

  @Override
  public Table inFile(Table rows) {
    Table data =
        rows.without(slot -> partitionBy.stream().anyMatch(column -> slot.isCalled(column.text())));
    if (data.columns().isEmpty()) {
      throw Failure.contract(
          "A Delta table needs a column by which it is not partitioned.", target.span());
    }
    return data;
  }

  @Override
  public void add(Path staged, Path part, List<StoredFile.Segment> segments) {
    Map<String, String> partition = new HashMap<>();
    Path folder = target.path().relativize(part);
    for (int i = 0; i < partitionBy.size() && !segments.isEmpty(); i++) {
      Scalar column = partitionBy.get(i);
      Partitions.valueOf(folder.getName(i).toString())
          .ifPresent(value -> partition.put(column.text(), value));
      if ("".equals(partition.get(column.text()))) {
        throw Failure.data(
            "A row's %s is an empty text, which a Delta partition would turn into null. Replace it in a step, or quarantine it by a rule."
                .formatted(column.text()),
            column.span());
      }
    }
    put(staged, part, now, partition, segments);
  }

  @Override
  public void succeed(SourceFile file, Path staged, Path part, List<StoredFile.Segment> segments) {
    // With its time it keeps its place among the table's files.
    DataFile earlier = requireNonNull(file.part()).file();
    put(staged, part, earlier.modified(), earlier.partition(), segments);
  }

  @Override
  public void remove(SourceFile file) {
    if (requireNonNull(file.part()).isPlaceholder()) {
      return;
    }
    if (base != null && base.appendOnly() != null) {
      throw Failure.resource(
          "Cannot replace rows of the Delta table %s: with its feature %s, Assay can only add rows."
              .formatted(table, base.appendOnly()),
          target.span());
    }
    removed.add(file.path());
    // Earlier versions still need the file.
    transaction.forget(file.path());
  }

  /** Makes the version part of the transaction. {@code old} is what the table held, and keeps. */
  public void finish(List<Slot> columns, Optional<Table> old) {
    List<String> partitions = new ArrayList<>();
    for (Scalar name : partitionBy) {
      Slot column =
          columns.stream().filter(slot -> slot.isCalled(name.text())).findFirst().orElseThrow();
      if (old.flatMap(rows -> rows.find(name.text()))
          .filter(
              stored ->
                  stored.masked() != column.masked()
                      || !stored.term().type().equals(column.term().type()))
          .isPresent()) {
        throw Failure.contract(
            "The Delta table is partitioned by %s, whose type or mask has changed. Run the stage with --stage and --rebuild."
                .formatted(name.text()),
            name.span());
      }
      partitions.add(column.name());
    }
    requireValues(columns);
    DeltaChange change =
        new DeltaChange(
            columns.stream().map(slot -> new Column(slot.name(), slot.term().type())).toList(),
            columns.stream().filter(Slot::masked).map(Slot::name).collect(toSet()),
            partitions,
            added,
            removed);
    transaction.claim(
        table.commitFile(next()), Lake.load(target.span()).describe(table, base, change));
  }

  /** Writes a checkpoint, if one is due after the commit. Gives what went wrong. */
  public Optional<Diagnostic> checkpoint() {
    try {
      if (next() > 0
          && next() % (base == null ? USUAL_CHECKPOINT_INTERVAL : base.checkpointInterval()) == 0) {
        Lake.load(target.span()).checkpoint(table, next());
      }
      return Optional.empty();
    } catch (Failure failure) {
      return Optional.of(
          Diagnostic.warning(
              failure.diagnostic().message()
                  + " The rows are stored; the table only opens more slowly.",
              target.span()));
    }
  }

  private long next() {
    return base == null ? 0 : base.number() + 1;
  }

  private void put(
      Path staged,
      Path part,
      long modified,
      Map<String, String> partition,
      List<StoredFile.Segment> segments) {
    long rows = segments.stream().mapToLong(StoredFile.Segment::rows).sum();
    if (rows > 0) {
      added.add(
          new DeltaChange.Added(
              new DataFile(part, staged.toFile().length(), modified, partition, rows, null),
              statistics(staged)));
      transaction.putEarly(staged, part, segments);
    }
  }

  private List<Statistics> statistics(Path file) {
    return session.query(
        """
        SELECT path_in_schema, sum(stats_null_count)::BIGINT,
          coalesce(min(TRY_CAST(stats_min_value AS BIGINT))::VARCHAR, min(TRY_CAST(stats_min_value AS DATE))::VARCHAR),
          coalesce(max(TRY_CAST(stats_max_value AS BIGINT))::VARCHAR, max(TRY_CAST(stats_max_value AS DATE))::VARCHAR)
        FROM parquet_metadata(%s) GROUP BY column_id, path_in_schema HAVING count(stats_null_count) = count(*) ORDER BY column_id"""
            .formatted(Sql.file(file)),
        row -> new Statistics(row.string(0), row.number(1), row.text(2), row.text(3)));
  }

  /** A column that the table declares NOT NULL stays so. */
  private void requireValues(List<Slot> columns) {
    for (Slot column : columns) {
      if (base == null
          || base.schema().find(column.name()).filter(DeltaVersion.Attribute::required).isEmpty()) {
        continue;
      }
      for (DeltaChange.Added file : added) {
        if (file.file().partition().keySet().stream().noneMatch(column::isCalled)
            && file.statistics().stream()
                .noneMatch(known -> column.isCalled(known.column()) && known.nulls() == 0)) {
          throw Failure.data(
              "The Delta table allows no null in %s, but a row has one. Make the field required, which quarantines such rows."
                  .formatted(column.name()),
              target.span());
        }
      }
    }
  }
}
