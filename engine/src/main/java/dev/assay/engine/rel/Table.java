package dev.assay.engine.rel;

import dev.assay.engine.core.ByName;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.sql.Term;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Rows with named columns.
 *
 * @param file the path that each row was read from
 */
public record Table(Rows rows, List<Slot> columns, Term file) {
  public Table {
    columns = ByName.of(columns, Slot::name);
  }

  public Space space() {
    return rows.space();
  }

  public Optional<Slot> find(String name) {
    return ByName.of(columns, Slot::name).find(name);
  }

  /** The column that the contract names here. */
  public Slot column(Scalar name) {
    return find(name.text())
        .orElseThrow(
            () ->
                Failure.contract(Nearest.unknown("column", name.text(), name.inner(), names()))
                    .forWantOf(Missing.Kind.COLUMN, name.text()));
  }

  public List<String> names() {
    return columns.stream().map(Slot::name).toList();
  }

  public List<Term> terms() {
    return columns.stream().map(Slot::term).toList();
  }

  public Table only(Rows other) {
    return new Table(other, columns, file);
  }

  public Table withColumns(List<Slot> others) {
    return new Table(rows, others, file);
  }

  public Table map(UnaryOperator<Slot> change) {
    return withColumns(columns.stream().map(change).toList());
  }

  public Table without(Predicate<Slot> unwanted) {
    return withColumns(columns.stream().filter(unwanted.negate()).toList());
  }

  /** With the slot in the place of the column of its name, or else at the end. */
  public Table with(Slot slot) {
    return find(slot.name()).isPresent()
        ? map(old -> old.isCalled(slot.name()) ? slot : old)
        : withColumns(Stream.concat(columns.stream(), Stream.of(slot)).toList());
  }
}
