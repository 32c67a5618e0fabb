package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts spaces into tables, and selects terms from the table that has most of them. */
final class Tables {
  private final Store store;
  private final Evaluator evaluator;

  Tables(Store store, Evaluator evaluator) {
    this.store = store;
    this.evaluator = evaluator;
  }

  /** A relation with the row number and the terms, loading the space if need be. */
  String relation(Space space, Collection<Term> terms) {
    return relation(space, terms, "");
  }

  /** {@code clauses} choose rows by their number, before any term is computed. */
  String relation(Space space, Collection<Term> terms, String clauses) {
    Held.Copy copy = store.held(space).best(terms).orElseGet(() -> copy(space, space.terms()));
    Set<Term> present = new HashSet<>(copy.terms());
    present.add(space.id());
    String stored =
        Stream.concat(
                terms.stream(),
                Terms.missing(present, terms).stream().flatMap(term -> term.inputs().stream()))
            .filter(copy.terms()::contains)
            .distinct()
            .map(term -> ", " + copy.item(term))
            .collect(joining());
    return Terms.over(
        "(SELECT rowid AS " + space.id() + stored + " FROM " + copy.name() + clauses + ")",
        present,
        terms);
  }

  /**
   * The terms of all rows in order, straight from the files or the query. Empty where a table has
   * them, or they need row numbers.
   */
  Optional<String> stream(Space space, Collection<Term> terms) {
    if (store.held(space).best(terms).isPresent()
        || Terms.missing(Set.of(), terms).contains(space.id())) {
      return Optional.empty();
    }
    String select =
        switch (space) {
          case Space.Read read -> read.batch().fetched(evaluator.session().job()).select();
          case Space.Derived derived -> derived.query().render(evaluator::streamed);
        };
    String names = space.terms().stream().map(Term::id).collect(joining(", "));
    String from =
        space instanceof Space.Read
            ? "(SELECT " + renamed(space) + " FROM (" + select + "))"
            : "(FROM (" + select + ") AS made(" + names + "))";
    return Optional.of(Terms.over(from, Set.copyOf(space.terms()), terms));
  }

  /** A table that holds these terms. */
  Held.Copy copy(Space space, Collection<Term> terms) {
    Held held = store.held(space);
    String activity = held.copies().isEmpty() ? "Loading rows" : "Converting types";
    return held.holding(terms)
        .orElseGet(
            () ->
                store
                    .loads()
                    .await(
                        Keys.of(space.key(), terms),
                        activity,
                        evaluator.session().job(),
                        session ->
                            held.holding(terms)
                                .orElseGet(
                                    () ->
                                        new Evaluator(store, session)
                                            .tables()
                                            .keep(space, terms, Map.of()))));
  }

  long size(Space space) {
    return switch (space) {
      case Space.Read read -> read.batch().rows();
      case Space.Stacked stacked ->
          stacked.query().inputs().stream().mapToLong(input -> evaluator.count(input.rows())).sum();
      case Space.Made made -> size(made);
    };
  }

  /** Lets queries read the files themselves, in place of a table. */
  void scan(Space.Read read, String numbered) {
    read.batch().fetched(evaluator.session().job());
    String from = "(SELECT place AS rowid, " + renamed(read) + " FROM (" + numbered + "))";
    store
        .held(read)
        .add(new Held.Copy(from, Set.copyOf(read.terms()), read.batch().rows(), Duration.ZERO));
  }

  private long size(Space.Made made) {
    Held held = store.held(made);
    Query counter = held.counter;
    if (held.copies().isEmpty() && counter != null) {
      return Long.parseLong(evaluator.answer(counter).getFirst());
    }
    return held.copies().stream().findFirst().orElseGet(() -> copy(made, made.terms())).rows();
  }

  private static String renamed(Space space) {
    return space.terms().stream().map(term -> term.sql() + " AS " + term).collect(joining(", "));
  }

  /** Stores the terms. Those with {@code values} become enums of them. */
  Held.Copy keep(Space space, Collection<Term> terms, Map<Term, List<String>> values) {
    Held.Copy copy = create(space, terms, values);
    store.held(space).add(copy);
    return copy;
  }

  /** A new table, which the caller must see dropped. */
  Held.Copy create(Space space, Collection<Term> terms, Map<Term, List<String>> values) {
    // A step's query runs once: a second time might number its rows another way.
    boolean direct = !(space instanceof Space.Made) || terms.containsAll(space.terms());
    String from =
        (direct ? stream(space, terms) : Optional.<String>empty())
            .orElseGet(() -> relation(space, terms));
    long began = System.nanoTime();
    String name = store.newTableName();
    String sql =
        "CREATE TABLE "
            + name
            + " AS SELECT "
            + terms.stream()
                .map(
                    term ->
                        values.containsKey(term)
                            ? Enums.cast(term, values.get(term)) + " AS " + term
                            : term.id())
                .collect(joining(", "))
            + " FROM "
            + from;
    Span blame = space instanceof Space.Derived derived ? derived.query().blame() : Span.NONE;
    Session session = evaluator.session();
    long rows =
        Evaluator.blaming(
            blame,
            space instanceof Space.Made,
            () -> {
              session.execute(sql);
              return session.number("SELECT count(*) FROM " + name);
            });
    if (!(space instanceof Space.Made) && rows != size(space)) {
      session.execute("DROP TABLE " + name);
      throw Failure.resource(
          "%,d rows were counted, but %,d were loaded. Did a file change meanwhile?"
              .formatted(size(space), rows),
          blame);
    }
    Map<Term, String> spellings = new HashMap<>();
    for (Term coded : values.keySet()) {
      spellings.put(coded, coded + "::VARCHAR");
      spellings.put(Evaluator.compact(coded), coded.id());
    }
    return new Held.Copy(
        name,
        Stream.concat(terms.stream(), spellings.keySet().stream()).collect(toSet()),
        rows,
        Duration.ofNanos(System.nanoTime() - began),
        spellings);
  }
}
