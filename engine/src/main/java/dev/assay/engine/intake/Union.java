package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.StoredType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Joins scans into one query, in which each column has a type that holds all of its values. */
final class Union {
  private final List<Scan> scans;
  private final List<String> nullValues;
  private final Map<Integer, Column> kept = new LinkedHashMap<>();

  Union(Columns columns, List<Scan> scans, List<String> nullValues) {
    this.scans = scans;
    this.nullValues = nullValues;
    for (int index = 0; index < columns.names().size(); index++) {
      Optional<String> type = commonType(scans, index);
      if (type.isPresent() || columns.isNamed(index)) {
        kept.put(index, new Column(columns.names().get(index), type.orElse(Sql.TEXT)));
      }
    }
  }

  static Optional<String> commonType(List<Scan> scans, int column) {
    return scans.stream()
        .flatMap(scan -> Stream.ofNullable(scan.values().get(column)))
        .map(value -> StoredType.of(value.type()))
        .reduce(StoredType::commonWith)
        .map(type -> type.family() == StoredType.Family.NOTHING ? Sql.TEXT : type.sql());
  }

  /** The scan's value of a column, in the column's common type. */
  static String value(Scan scan, int column, String type) {
    Scan.Value value = scan.values().get(column);
    if (value == null) {
      return "CAST(NULL AS " + type + ")";
    } else if (value.type().equals(type)) {
      return value.sql();
    }
    return type.equals(Sql.TEXT)
        ? Conversion.text(value.sql(), value.type())
        : "CAST(" + value.sql() + " AS " + type + ")";
  }

  List<Column> columns() {
    return List.copyOf(kept.values());
  }

  String select() {
    return scans.isEmpty()
        ? select(new Scan("range(0)", "0", Map.of(), Optional.empty(), true))
        : scans.stream().map(this::select).collect(joining(" UNION ALL "));
  }

  Optional<String> numbered() {
    return scans.size() == 1
        ? scans
            .getFirst()
            .row()
            .map(row -> "SELECT " + row + " AS place, " + columnsOf(scans.getFirst()))
        : Optional.empty();
  }

  private String select(Scan scan) {
    return "SELECT " + columnsOf(scan);
  }

  private String columnsOf(Scan scan) {
    List<String> values = new ArrayList<>();
    kept.forEach(
        (index, column) -> {
          String value = value(scan, index, column.type());
          values.add(
              (column.type().equals(Sql.TEXT) ? withNulls(value, nullValues) : value)
                  + " AS v"
                  + values.size());
        });
    values.add(scan.file() + " AS file");
    return String.join(", ", values) + " FROM " + scan.from();
  }

  static String withNulls(String value, List<String> nullValues) {
    return nullValues.isEmpty()
        ? value
        : "CASE WHEN NOT list_contains([%2$s], %1$s) THEN %1$s END"
            .formatted(value, nullValues.stream().map(Sql::text).collect(joining(", ")));
  }
}
