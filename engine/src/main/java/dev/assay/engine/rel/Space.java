package dev.assay.engine.rel;

import dev.assay.engine.core.Keys;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Numbered rows that never move. A step that changes values adds terms over a space, and one that
 * removes rows narrows a set of its numbers; only a step that makes other rows starts a new space.
 */
public sealed interface Space {
  String key();

  /** The columns that the rows bring with them. */
  List<Term> terms();

  /** The row's number, from 0. */
  default Term id() {
    return Term.stored(key(), "id", Sql.BIGINT);
  }

  /** Rows of files. The last of the terms numbers each row's file. */
  record Read(String key, Batch batch, List<Term> terms) implements Space {
    public static Read of(String key, Batch batch) {
      List<Term> terms = stored(key, batch.columns().stream().map(Column::type).toList());
      terms.add(Term.stored(key, "file", "INTEGER"));
      return new Read(key, batch, List.copyOf(terms));
    }
  }

  /** The rows that a query gives, with a term for each of its columns. */
  sealed interface Derived extends Space {
    Query query();
  }

  /** Rows made by a step. The first term numbers the row of {@code parent} that each came from. */
  record Made(String key, Query query, List<Term> terms, Space parent, Optional<Query> count)
      implements Derived {
    public static Made of(Query query, List<String> types, Space parent) {
      String key = Keys.of("made", query.key());
      return new Made(key, query, List.copyOf(stored(key, types)), parent, Optional.empty());
    }

    /** For a query that always gives the same rows, and is much cheaper to count than to store. */
    public Made countedBy(String count) {
      return new Made(
          key, query, terms, parent, Optional.of(new Query(count, query.inputs(), query.blame())));
    }
  }

  /** The rows of the query's inputs, one input after the other. */
  record Stacked(String key, Query query, List<Term> terms) implements Derived {
    public static Stacked of(Query query, List<String> types) {
      String key = Keys.of("stacked", query.key());
      return new Stacked(key, query, List.copyOf(stored(key, types)));
    }
  }

  private static List<Term> stored(String key, List<String> types) {
    List<Term> terms = new ArrayList<>();
    for (String type : types) {
      terms.add(Term.stored(key, "v" + terms.size(), type));
    }
    return terms;
  }
}
