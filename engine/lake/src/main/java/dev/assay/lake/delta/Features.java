package dev.assay.lake.delta;

import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which of a table's features stand in the way of writing it. */
final class Features {
  /** Those that ask nothing of a writer of whole files, or that a commit here keeps up. */
  private static final Set<String> KEPT =
      Set.of(
          "appendOnly",
          "changeDataFeed",
          "deletionVectors",
          "domainMetadata",
          "inCommitTimestamp",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantType",
          "variantType-preview",
          "variantShredding",
          "variantShredding-preview");

  private Features() {}

  /** By their names in the Delta protocol. One that is allowed but unused does no harm. */
  static List<String> unwritable(Protocol protocol, Metadata metadata) {
    if (protocol.getMinWriterVersion() > TableFeatures.TABLE_FEATURES_MIN_WRITER_VERSION) {
      return List.of("writer version " + protocol.getMinWriterVersion());
    }
    Set<String> names = new TreeSet<>(protocol.getWriterFeatures());
    protocol.getImplicitlySupportedFeatures().forEach(feature -> names.add(feature.featureName()));
    names.removeIf(name -> KEPT.contains(name) || !isUsed(name, metadata));
    for (StructField field : metadata.getSchema().fields()) {
      if (field.getDataType().isNested()
          && (!field.isNullable() || forbidsNull(field.getDataType()))) {
        names.add("NOT NULL in the nested column " + field.getName());
      }
      if (field.getMetadata().contains("__CHAR_VARCHAR_TYPE_STRING")) {
        names.add("a limit on the length of " + field.getName());
      }
    }
    return List.copyOf(names);
  }

  /** What forbids taking rows out. A change feed would need files that tell which rows changed. */
  static @Nullable String appendOnly(Metadata metadata) {
    return TableConfig.APPEND_ONLY_ENABLED.fromMetadata(metadata)
        ? "appendOnly"
        : TableConfig.CHANGE_DATA_FEED_ENABLED.fromMetadata(metadata) ? "changeDataFeed" : null;
  }

  private static boolean isUsed(String feature, Metadata metadata) {
    return switch (feature) {
      case "invariants" -> anyColumnHas(metadata.getSchema(), "delta.invariants");
      case "checkConstraints" -> TableFeatures.hasCheckConstraints(metadata);
      case "generatedColumns" -> TableFeatures.hasGeneratedColumns(metadata);
      case "identityColumns" -> TableFeatures.hasIdentityColumns(metadata);
      case "columnMapping" ->
          TableConfig.COLUMN_MAPPING_MODE.fromMetadata(metadata)
              != ColumnMapping.ColumnMappingMode.NONE;
      default -> true;
    };
  }

  private static boolean anyColumnHas(StructType struct, String key) {
    return struct.fields().stream()
        .anyMatch(
            field ->
                field.getMetadata().contains(key)
                    || (field.getDataType() instanceof StructType inner
                        && anyColumnHas(inner, key)));
  }

  private static boolean forbidsNull(DataType type) {
    return switch (type) {
      case StructType struct ->
          struct.fields().stream()
              .anyMatch(field -> !field.isNullable() || forbidsNull(field.getDataType()));
      case ArrayType list -> !list.containsNull() || forbidsNull(list.getElementType());
      case MapType map -> !map.isValueContainsNull() || forbidsNull(map.getValueType());
      default -> false;
    };
  }
}
