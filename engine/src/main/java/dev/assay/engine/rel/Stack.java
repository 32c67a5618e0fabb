package dev.assay.engine.rel;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.StoredType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;

/** Puts tables below one another, matching their columns by name. */
public final class Stack {
  private Stack() {}

  /**
   * Columns keep the order of their first appearance. One whose type differs between the tables
   * gets a type that holds the values of all.
   */
  public static Table of(List<Table> tables, Span blame) {
    if (tables.size() == 1) {
      return tables.getFirst();
    }
    List<Slot> columns = columnsOf(tables);
    List<Query.Input> inputs = new ArrayList<>();
    for (Table table : tables) {
      SequencedMap<String, Term> aligned = new LinkedHashMap<>();
      aligned.put("file", table.file());
      Map<String, Slot> own = byName(table);
      for (Slot column : columns) {
        Slot slot = own.get(column.name().toLowerCase(Locale.ROOT));
        String type = column.term().type();
        aligned.put(
            "c" + aligned.size(), slot == null ? Term.nothing(type) : widened(slot.term(), type));
      }
      inputs.add(new Query.Input("part" + inputs.size(), table.rows(), aligned, Map.of()));
    }
    String sql =
        inputs.stream().map(input -> "FROM " + input.name()).collect(joining(" UNION ALL "));
    List<String> types = inputs.getFirst().columns().values().stream().map(Term::type).toList();
    Space space = Space.Stacked.of(new Query(sql, inputs, blame), types);
    Iterator<Term> terms = space.terms().iterator();
    Term file = terms.next();
    return new Table(
        Rows.all(space), columns.stream().map(slot -> slot.holding(terms.next())).toList(), file);
  }

  public static Term asText(Term term) {
    return Conversion.convert(term, Reading.of(FieldType.of(FieldType.Kind.STRING)));
  }

  private static Term widened(Term term, String type) {
    if (term.type().equals(type)) {
      return term;
    }
    return type.equals(Sql.TEXT)
        ? asText(term)
        : Term.of(type, "CAST(" + term + " AS " + type + ")", term);
  }

  private static List<Slot> columnsOf(List<Table> tables) {
    Map<String, Slot> columns = new LinkedHashMap<>();
    for (Table table : tables) {
      byName(table).forEach((name, slot) -> columns.merge(name, slot, Stack::common));
    }
    return List.copyOf(columns.values());
  }

  // The later table has today's spelling of the name.
  private static Slot common(Slot earlier, Slot later) {
    Term term =
        Term.nothing(
            StoredType.of(earlier.term().type())
                .commonWith(StoredType.of(later.term().type()))
                .sql());
    return Slot.read(later.name(), term, earlier.masked() && later.masked());
  }

  private static Map<String, Slot> byName(Table table) {
    Map<String, Slot> columns = new LinkedHashMap<>();
    table.columns().forEach(slot -> columns.put(slot.name().toLowerCase(Locale.ROOT), slot));
    return columns;
  }
}
