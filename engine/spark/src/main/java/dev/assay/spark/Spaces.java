package dev.assay.spark;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.Translator;
import dev.assay.spark.dialect.Type;
import dev.assay.spark.dialect.Untranslatable;
import dev.assay.spark.dialect.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Renders spaces, sets of rows and queries. Each space and each selected set is stored when it is
 * first needed.
 */
final class Spaces {
  /** A set of up to this many row numbers is sent to every task, which spares a shuffle. */
  private static final long BROADCAST_ROWS = 8_000_000;

  private record Copy(Storage.Stored stored, Set<Term> terms) {}

  private final Translator translator;
  private final Storage storage;
  private final Map<String, Copy> copies = new HashMap<>();
  private final Map<String, Storage.Stored> selections = new HashMap<>();
  private final Map<String, Relation> batches = new HashMap<>();
  private final Map<String, Set<Term>> kept = new HashMap<>();
  private final Map<String, Set<Term>> conditions = new HashMap<>();

  Spaces(Translator translator, Storage storage) {
    this.translator = translator;
    this.storage = storage;
  }

  /** These terms are stored in place of all that the files have. */
  void keep(Space space, Collection<Term> terms) {
    kept.computeIfAbsent(space.key(), _ -> new LinkedHashSet<>()).addAll(terms);
  }

  /** The condition is judged in the pass that stores its space. */
  void expect(Rows.Where where) {
    conditions
        .computeIfAbsent(where.space().key(), _ -> new LinkedHashSet<>())
        .add(where.condition());
  }

  long size(Space space) {
    return copy(space, List.of()).stored.rows().orElseThrow();
  }

  Relation query(Query query) {
    return blaming(
        query.blame(),
        () ->
            translator.query(
                query,
                input ->
                    select(
                        input.rows(),
                        List.copyOf(input.columns().values()),
                        List.copyOf(input.flags().values())),
                storage::run));
  }

  /** The terms of some rows, and then whether each row is in the other sets. */
  Relation select(Rows rows, List<Term> terms, List<Rows> flags) {
    Space space = rows.space();
    List<Value> columns = new ArrayList<>(terms.stream().map(translator::column).toList());
    // A step's query runs once: a second time might give other rows.
    if (rows instanceof Rows.All
        && flags.isEmpty()
        && !(space instanceof Space.Made)
        && !copies.containsKey(space.key())
        && !needsId(space, terms)) {
      return fresh(space, terms);
    }
    Collection<Rows> atoms = Sets.atoms(Stream.concat(Stream.of(rows), flags.stream()).toList());
    List<Term> judged =
        atoms.stream()
            .filter(Rows.Where.class::isInstance)
            .map(atom -> ((Rows.Where) atom).condition())
            .toList();
    Copy copy = copy(space, Stream.concat(terms.stream(), judged.stream()).toList());
    Set<Term> present = new HashSet<>(copy.terms);
    String from = over(copy.stored.from(), present, judged);
    present.addAll(Terms.missing(present, judged));
    long extent = copy.stored.rows().orElse(-1) + 1;
    Map<String, String> tests = new HashMap<>();
    for (Rows atom : atoms) {
      if (atom instanceof Rows.Selected selected) {
        Storage.Stored chosen = selection(selected);
        long count = chosen.rows().orElse(Long.MAX_VALUE);
        String name = translator.name();
        if (count == 0) {
          tests.put(atom.key(), "false");
          continue;
        }
        boolean broadcast = count <= BROADCAST_ROWS;
        tests.put(atom.key(), "(" + name + " IS NOT NULL)");
        from =
            "(SELECT * FROM %s LEFT JOIN (SELECT %schosen AS %s FROM %s) ON %s = %3$s)"
                .formatted(
                    from, broadcast ? "/*+ BROADCAST */ " : "", name, chosen.from(), space.id());
        // Any other join shuffles the rows.
        extent = broadcast ? extent : 0;
      } else {
        tests.put(atom.key(), "(" + ((Rows.Where) atom).condition() + " IS TRUE)");
      }
    }
    flags.forEach(flag -> columns.add(translator.flag(Sets.condition(flag, tests))));
    // The terms come after the filter, as one may fail on a row that is left out.
    String chosen =
        rows instanceof Rows.All
            ? from
            : "(SELECT * FROM " + from + " WHERE " + Sets.condition(rows, tests) + ")";
    return new Relation(
        over(chosen, present, terms),
        columns,
        List.of(Relation.Key.rising(space.id().id())),
        extent);
  }

  static <T> T blaming(Span span, Supplier<T> work) {
    try {
      return work.get();
    } catch (Untranslatable refused) {
      throw refused.at(span);
    }
  }

  private Storage.Stored selection(Rows.Selected selected) {
    Storage.Stored known = selections.get(selected.key());
    if (known == null) {
      Relation ids = query(selected.query());
      Value id = ids.columns().getFirst();
      Relation distinct =
          new Relation(
              "(SELECT DISTINCT " + id + " FROM " + ids.from() + ")", List.of(id), List.of(), 0);
      known = storage.store(distinct, List.of("chosen"), "place", selected.query().blame());
      selections.put(selected.key(), known);
    }
    return known;
  }

  private Copy copy(Space space, List<Term> needed) {
    Copy copy = copies.get(space.key());
    if (copy != null && gives(copy.terms, needed)) {
      return copy;
    }
    Set<Term> terms = new LinkedHashSet<>(kept.getOrDefault(space.key(), Set.of()));
    Set<Term> withId = new HashSet<>(terms);
    withId.add(space.id());
    if (copy != null
        || terms.isEmpty()
        || !(space instanceof Space.Read)
        || !gives(withId, needed)) {
      terms.addAll(space.terms());
    }
    terms.addAll(conditions.getOrDefault(space.key(), Set.of()));
    terms.removeIf(term -> needsId(space, List.of(term)));
    try {
      copy = store(space, terms);
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.DATA || space.terms().containsAll(terms)) {
        throw failure;
      }
      // Left to be worked out one by one, the term that fails is blamed where it was written.
      copy = store(space, new LinkedHashSet<>(space.terms()));
    }
    copies.put(space.key(), copy);
    return copy;
  }

  private Copy store(Space space, Set<Term> terms) {
    Span blame = space instanceof Space.Derived derived ? derived.query().blame() : Span.NONE;
    Storage.Stored stored =
        storage.store(
            fresh(space, List.copyOf(terms)),
            terms.stream().map(Term::id).toList(),
            space.id().id(),
            blame);
    if (space instanceof Space.Read read
        && stored.rows().orElse(read.batch().rows()) != read.batch().rows()) {
      throw Failure.resource(
          "%,d rows were counted, but Spark read %,d. Did a file change meanwhile?"
              .formatted(read.batch().rows(), stored.rows().orElseThrow()),
          blame);
    }
    Set<Term> present = new HashSet<>(terms);
    present.add(space.id());
    return new Copy(stored, present);
  }

  /** The terms of all rows, straight from the files or the query. */
  private Relation fresh(Space space, List<Term> terms) {
    Relation rows =
        switch (space) {
          case Space.Read read ->
              batches.computeIfAbsent(read.key(), _ -> storage.read(read.batch()));
          case Space.Derived derived -> query(derived.query());
        };
    String named =
        "(SELECT "
            + rows.order().stream().map(key -> key.column() + ", ").distinct().collect(joining())
            + rows.named(space.terms().stream().map(Term::id).toList(), Type::spark)
            + " FROM "
            + rows.from()
            + ")";
    return new Relation(
        over(named, Set.copyOf(space.terms()), terms),
        terms.stream().map(translator::column).toList(),
        rows.order(),
        rows.extent());
  }

  private String over(String from, Set<Term> present, List<Term> terms) {
    return Terms.over(
        from,
        present,
        terms.stream().filter(term -> !present.contains(term)).map(translator::term).toList());
  }

  private static boolean gives(Set<Term> present, List<Term> terms) {
    return Terms.missing(present, terms).stream().noneMatch(Term::isStored);
  }

  private static boolean needsId(Space space, List<Term> terms) {
    return Terms.missing(Set.of(), terms).contains(space.id());
  }
}
