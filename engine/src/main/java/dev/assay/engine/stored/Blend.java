package dev.assay.engine.stored;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The rows of a place after a commit. A preview reads them as one table, and a commit writes only
 * what differs.
 *
 * @param old what the place holds, unless it is to be replaced
 * @param edit what becomes of stored rows. It judges each by itself, so it can be given some of the
 *     files.
 * @param batch the rows that are added
 * @param guards must pass for no stored value to be changed
 * @param decisive the stored columns that tell which rows are touched; empty where that takes all
 */
public record Blend(
    Optional<Table> old,
    Function<Table, Edit> edit,
    Table batch,
    List<Guard> guards,
    List<String> decisive,
    Span span) {
  /**
   * What becomes of some stored rows.
   *
   * @param kept those that stay, under their old numbers
   * @param touched those that go or change
   */
  public record Edit(Table kept, Rows touched) {
    /** {@code adapted} is {@code stored} with today's types and masks. */
    static Edit of(Table stored, Table adapted, Table kept, Rows touched) {
      return new Edit(
          kept, adapted.terms().equals(stored.terms()) ? touched : Rows.all(stored.space()));
    }
  }

  /** Adds rows, and leaves the stored ones as they are. */
  public static Blend appending(Optional<Table> old, Table batch, Span span) {
    return new Blend(
        old, table -> new Edit(table, Rows.none(table.space())), batch, List.of(), List.of(), span);
  }

  public Optional<Table> kept() {
    return old.map(edit).map(Edit::kept);
  }

  /** Whether the stored rows all stay as they are, whatever the data. */
  public boolean onlyAdds() {
    return old.map(edit).filter(result -> result.touched.isNone()).isPresent();
  }

  public Table all() {
    return kept().map(table -> Stack.of(List.of(table, batch), span)).orElse(batch);
  }
}
