package dev.assay.lake.delta;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.storage.DeltaChange;
import dev.assay.engine.storage.DeltaVersion;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.CommitInfo;
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The actions of a table's next commit. Kernel's transactions can neither remove files nor add a
 * column to a plain table, and would commit apart from the rest of a run's files.
 */
final class Actions {
  private final @Nullable Replay base;
  private final DeltaChange change;
  private final TableEngine engine;
  private final long now = System.currentTimeMillis();
  private final StructType schema;

  Actions(@Nullable Replay base, DeltaChange change, TableEngine engine) {
    this.base = base;
    this.change = change;
    this.engine = engine;
    schema =
        new StructType(
            change.columns().stream().map(column -> field(column.name(), column.type())).toList());
  }

  String text() {
    Metadata metadata = metadata();
    Protocol before = base == null ? new Protocol(1, 2) : base.snapshot().getProtocol();
    Protocol protocol =
        TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, List.of(), before)
            .map(upgrade -> upgrade._1)
            .orElse(before);
    List<Row> actions =
        new ArrayList<>(List.of(SingleAction.createCommitInfoSingleAction(info(metadata).toRow())));
    if (base == null || !protocol.equals(before)) {
      actions.add(SingleAction.createProtocolSingleAction(protocol.toRow()));
    }
    if (base == null || !metadata.equals(base.snapshot().getMetadata())) {
      actions.add(SingleAction.createMetadataSingleAction(metadata.toRow()));
    }
    for (Path file : new TreeSet<>(change.removed())) {
      AddFile earlier = base == null ? null : base.adds().get(file);
      if (earlier == null) {
        throw Ledger.conflict(engine.files().table().path(), Span.NONE);
      }
      actions.add(
          SingleAction.createRemoveFileSingleAction(
              earlier.toRemoveFileRow(true, Optional.of(now))));
    }
    change
        .added()
        .forEach(added -> actions.add(SingleAction.createAddFileSingleAction(add(added))));
    return actions.stream().map(JsonUtils::rowToJson).collect(joining("\n", "", "\n"));
  }

  /** A column that stays keeps its NOT NULL, and all else unless its spelling or type changes. */
  private StructField field(String name, String sql) {
    DataType type = DuckType.parse(sql).delta();
    StructField field =
        Optional.ofNullable(base).stream()
            .flatMap(replay -> replay.snapshot().getSchema().fields().stream())
            .filter(old -> old.getName().equalsIgnoreCase(name))
            .findFirst()
            .map(
                old ->
                    old.getName().equals(name)
                            && DuckType.spell(old.getDataType()).equals(DuckType.spell(type))
                        ? old
                        : new StructField(name, type, old.isNullable()))
            .orElseGet(() -> new StructField(name, type, true));
    boolean masked = change.masked().contains(name);
    if (masked == field.getMetadata().contains(Replay.MASKED)) {
      return field;
    }
    FieldMetadata.Builder notes = FieldMetadata.builder().fromMetadata(field.getMetadata());
    return field.withNewMetadata(
        (masked ? notes.putBoolean(Replay.MASKED, true) : notes.remove(Replay.MASKED)).build());
  }

  /** The table's own, unless it changes. */
  private Metadata metadata() {
    for (String name : change.partitionBy()) {
      DataType type = schema.get(name).getDataType();
      if (type.isNested() || type instanceof BinaryType) {
        throw new Unsupported("partitions by " + name + ", which is " + DuckType.spell(type));
      }
    }
    ArrayValue partitionBy = VectorUtils.buildArrayValue(change.partitionBy(), StringType.STRING);
    if (base == null) {
      return new Metadata(
          UUID.randomUUID().toString(),
          Optional.empty(),
          Optional.empty(),
          new Format(),
          schema.toJson(),
          schema,
          partitionBy,
          Optional.of(now),
          VectorUtils.stringStringMapValue(Map.of()));
    }
    Metadata old = base.snapshot().getMetadata();
    return old.getSchema().equals(schema)
            && base.version().schema().partitionBy().equals(change.partitionBy())
        ? old
        : new Metadata(
            old.getId(),
            old.getName(),
            old.getDescription(),
            old.getFormat(),
            schema.toJson(),
            schema,
            partitionBy,
            old.getCreatedTime(),
            old.getConfigurationMapValue());
  }

  /** Its random id lets a run that was cut short tell its own commit from any other. */
  private CommitInfo info(Metadata metadata) {
    Optional<Long> stamp =
        base != null && TableConfig.IN_COMMIT_TIMESTAMPS_ENABLED.fromMetadata(metadata)
            ? Optional.of(Math.max(now, base.snapshot().getTimestamp(engine) + 1))
            : Optional.empty();
    return new CommitInfo(
        stamp,
        now,
        Optional.of("Assay"),
        Optional.of("WRITE"),
        Map.of("mode", change.removed().isEmpty() ? "Append" : "Overwrite"),
        Optional.of(false),
        Optional.of(UUID.randomUUID().toString()),
        Map.of());
  }

  private Row add(DeltaChange.Added added) {
    DeltaVersion.DataFile file = added.file();
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(file.partition());
    Map<String, @Nullable String> partition = new HashMap<>();
    for (String name : change.partitionBy()) {
      String value = values.get(name);
      partition.put(
          name, value == null ? null : partitionValue(value, schema.get(name).getDataType()));
    }
    return AddFile.createAddFileRow(
        schema,
        engine.files().uriOf(file.path()),
        VectorUtils.stringStringMapValue(partition),
        file.size(),
        file.modified(),
        true,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.of(statistics(added)));
  }

  /** From DuckDB's spelling to the protocol's. */
  private static String partitionValue(String value, DataType type) {
    return switch (type) {
      case TimestampType _, TimestampNTZType _ ->
          value.replace('T', ' ').replaceFirst("(Z|\\+00(:00)?)$", "");
      case FloatType _, DoubleType _ -> value.replace("nan", "NaN").replace("inf", "Infinity");
      default -> value;
    };
  }

  /** Bounds only for the types whose bounds every reader takes in the same way. */
  private DataFileStatistics statistics(DeltaChange.Added added) {
    Map<Column, Literal> least = new HashMap<>();
    Map<Column, Literal> greatest = new HashMap<>();
    Map<Column, Long> nulls = new HashMap<>();
    for (DeltaChange.Statistics known : added.statistics()) {
      int index = schema.indexOf(known.column());
      if (index < 0 || schema.at(index).getDataType().isNested()) {
        continue;
      }
      Column column = new Column(known.column());
      nulls.put(column, known.nulls());
      Optional<Literal> low = bound(known.least(), schema.at(index).getDataType());
      Optional<Literal> high = bound(known.greatest(), schema.at(index).getDataType());
      if (low.isPresent() && high.isPresent()) {
        least.put(column, low.get());
        greatest.put(column, high.get());
      }
    }
    return new DataFileStatistics(added.file().rows(), least, greatest, nulls, Optional.empty());
  }

  private static Optional<Literal> bound(@Nullable String value, DataType type) {
    return Optional.ofNullable(value)
        .map(
            text ->
                switch (type) {
                  case LongType _ -> Literal.ofLong(Long.parseLong(text));
                  case IntegerType _ -> Literal.ofInt(Integer.parseInt(text));
                  case DateType _ when text.matches("\\d{4}-\\d\\d-\\d\\d") ->
                      Literal.ofDate((int) LocalDate.parse(text).toEpochDay());
                  default -> null;
                });
  }
}
