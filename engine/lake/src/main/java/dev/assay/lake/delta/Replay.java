package dev.assay.lake.delta;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.DeltaVersion.Attribute;
import dev.assay.engine.storage.DeltaVersion.DataFile;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.internal.util.SchemaUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, as Kernel finds it in the log.
 *
 * @param adds by file, the action that brought it
 */
record Replay(Snapshot snapshot, DeltaVersion version, Map<Path, AddFile> adds) {
  /** Marks a column whose values are masked. */
  static final String MASKED = "assay.masked";

  static Replay of(Snapshot snapshot, TableEngine engine) {
    Metadata metadata = snapshot.getMetadata();
    DeltaVersion.Schema schema = schema(engine.files().table(), snapshot);
    Map<String, String> partitionNames = new HashMap<>();
    for (Attribute column : schema.columns()) {
      if (schema.partitionBy().contains(column.name())) {
        partitionNames.put(column.storedName().toLowerCase(Locale.ROOT), column.name());
      }
    }
    Map<Path, AddFile> adds = new HashMap<>();
    List<DataFile> files = new ArrayList<>();
    for (Row row :
        Utils.intoRows(snapshot.getScanBuilder().build().getScanFiles(engine, true))
            .toInMemoryList()) {
      AddFile add = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
      DataFile file = file(add, engine.files(), partitionNames);
      adds.put(file.path(), add);
      files.add(file);
    }
    files.sort(Comparator.comparingLong(DataFile::modified).thenComparing(DataFile::path));
    return new Replay(
        snapshot,
        new DeltaVersion(
            snapshot.getVersion(),
            schema,
            List.copyOf(files),
            Features.unwritable(snapshot.getProtocol(), metadata),
            Features.appendOnly(metadata),
            TableConfig.CHECKPOINT_INTERVAL.fromMetadata(metadata)),
        adds);
  }

  private static DataFile file(AddFile add, TableFiles files, Map<String, String> partitionNames) {
    Map<String, String> partition = new HashMap<>();
    VectorUtils.<String, @Nullable String>toJavaMap(add.getPartitionValues())
        .forEach(
            (stored, value) -> {
              String name = partitionNames.get(stored.toLowerCase(Locale.ROOT));
              if (name != null && value != null && !value.isEmpty()) {
                partition.put(name, value);
              }
            });
    return new DataFile(
        files.atUri(add.getPath()),
        add.getSize(),
        add.getModificationTime(),
        Map.copyOf(partition),
        add.getNumRecords().orElse(-1L),
        add.getDeletionVector().map(vector -> JsonUtils.rowToJson(vector.toRow())).orElse(null));
  }

  private static DeltaVersion.Schema schema(DeltaTable table, Snapshot snapshot) {
    Metadata metadata = snapshot.getMetadata();
    ColumnMappingMode mapping = TableConfig.COLUMN_MAPPING_MODE.fromMetadata(metadata);
    if (mapping == ColumnMappingMode.ID) {
      throw new Unsupported("its feature columnMapping in the mode id");
    }
    Function<StructField, String> stored =
        mapping == ColumnMappingMode.NAME ? ColumnMapping::getPhysicalName : StructField::getName;
    List<Attribute> columns = new ArrayList<>();
    for (StructField field : snapshot.getSchema().fields()) {
      columns.add(
          new Attribute(
              field.getName(),
              stored.apply(field),
              DuckType.spell(field.getDataType(), stored),
              renamed("c" + columns.size(), field.getDataType(), stored, 0),
              !field.isNullable(),
              field.getMetadata().contains(MASKED)));
    }
    List<String> partitionBy =
        SchemaUtils.casePreservingPartitionColNames(
            snapshot.getSchema(), snapshot.getPartitionColumnNames());
    return new DeltaVersion.Schema(
        table, Keys.of(metadata.getId(), columns, partitionBy), List.copyOf(columns), partitionBy);
  }

  /** SQL that gives the members of a stored value's structs the names that the table shows. */
  private static String renamed(
      String value, DataType type, Function<StructField, String> stored, int depth) {
    if (DuckType.spell(type).equals(DuckType.spell(type, stored))) {
      return value;
    }
    String item = "item" + depth;
    return switch (type) {
      case ArrayType list ->
          "list_transform(%s, lambda %s: %s)"
              .formatted(value, item, renamed(item, list.getElementType(), stored, depth + 1));
      case MapType map ->
          "map_from_entries(list_transform(map_entries(%s), lambda %s: {key: %s, value: %s}))"
              .formatted(
                  value,
                  item,
                  renamed(item + "['key']", map.getKeyType(), stored, depth + 1),
                  renamed(item + "['value']", map.getValueType(), stored, depth + 1));
      default ->
          ((StructType) type)
              .fields().stream()
                  .map(
                      field ->
                          Sql.name(field.getName())
                              + ": "
                              + renamed(
                                  value + "[" + Sql.text(stored.apply(field)) + "]",
                                  field.getDataType(),
                                  stored,
                                  depth))
                  .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN {", "} END"));
    };
  }
}
