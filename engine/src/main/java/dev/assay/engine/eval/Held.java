package dev.assay.engine.eval;

import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is kept about one space: its tables, and sets of its rows. */
final class Held {
  /**
   * A table with a column for each term, whose {@code rowid} is the space's row number.
   *
   * @param spellings SQL for those of the terms that are no column as they stand
   */
  record Copy(String name, Set<Term> terms, long rows, Duration took, Map<Term, String> spellings) {
    Copy(String name, Set<Term> terms, long rows, Duration took) {
      this(name, terms, rows, took, Map.of());
    }

    /** The term as an item of a SELECT. */
    String item(Term term) {
      return spellings.containsKey(term) ? spellings.get(term) + " AS " + term : term.id();
    }

    /** Otherwise {@code name} is a query of the files. */
    boolean isTable() {
      return !name.startsWith("(");
    }
  }

  /** A set of rows, and how long it took to find. */
  record Found(RowSet rows, Duration took) {}

  private record Aged<T>(T value, long used) {}

  private static final long SET_BUDGET_BYTES = 96L << 20;
  // The rows as read, as typed now, and as typed before: an undo recomputes nothing.
  private static final int COPIES = 3;
  static final int BYTES_PER_VALUE = 16;

  final Space space;
  volatile long used;

  /** Counts the rows of a space that is only streamed, so that it need not be stored. */
  volatile @Nullable Query counter;

  private final SequencedMap<String, Aged<Copy>> copies = new LinkedHashMap<>();
  private final SequencedMap<String, Aged<Found>> sets = new LinkedHashMap<>();

  private final Map<Term, Aged<Codes.Coded>> coded = new HashMap<>();

  Held(Space space) {
    this.space = space;
  }

  /** The table from which the terms take the least work. Its use keeps it from being dropped. */
  synchronized Optional<Copy> best(Collection<Term> wanted) {
    Copy best = null;
    int least = Integer.MAX_VALUE;
    for (Aged<Copy> aged : copies.sequencedValues().reversed()) {
      Set<Term> missing = Terms.missing(aged.value.terms, wanted);
      missing.remove(space.id());
      if (missing.size() < least && missing.stream().noneMatch(Term::isStored)) {
        best = aged.value;
        least = missing.size();
      }
    }
    Optional<Copy> found = Optional.ofNullable(best);
    found.ifPresent(this::add);
    return found;
  }

  /** A table that holds all of the terms, which counts as a use of it. */
  synchronized Optional<Copy> holding(Collection<Term> terms) {
    Optional<Copy> found =
        copies.values().stream()
            .map(Aged::value)
            .filter(copy -> copy.terms.containsAll(terms))
            .findFirst();
    found.ifPresent(this::add);
    return found;
  }

  synchronized void add(Copy copy) {
    copies.putLast(copy.name, new Aged<>(copy, used));
  }

  Optional<RowSet> set(String key) {
    return found(key).map(Found::rows);
  }

  synchronized Optional<Found> found(String key) {
    Optional<Found> found = Optional.ofNullable(sets.get(key)).map(Aged::value);
    found.ifPresent(set -> add(key, set));
    return found;
  }

  synchronized void add(String key, Found set) {
    sets.putLast(key, new Aged<>(set, used));
  }

  synchronized void add(Codes.Coded column) {
    coded.put(column.column(), new Aged<>(column, used));
  }

  /** Whether a column is coded, which counts as a use of it. */
  synchronized boolean keepsCoded(Term column) {
    return coded.computeIfPresent(column, (_, aged) -> new Aged<>(aged.value, used)) != null;
  }

  synchronized List<Codes.Coded> coded() {
    return coded.values().stream().map(Aged::value).toList();
  }

  /** All that must be dropped with the space. */
  List<Copy> tables() {
    return with(copies(), coded());
  }

  synchronized long estimatedBytes() {
    return copies.values().stream()
        .mapToLong(aged -> aged.value.rows * aged.value.terms.size() * BYTES_PER_VALUE)
        .sum();
  }

  synchronized List<Copy> copies() {
    return copies.values().stream().map(Aged::value).toList();
  }

  /**
   * Forgets what is over budget and was last used before {@code generation}. Gives the tables to
   * drop.
   */
  synchronized List<Copy> trim(long generation) {
    long bytes = sets.values().stream().mapToLong(aged -> size(aged.value)).sum();
    while (bytes > SET_BUDGET_BYTES && sets.firstEntry().getValue().used < generation) {
      bytes -= size(sets.pollFirstEntry().getValue().value);
    }
    List<Copy> dropped =
        copies.values().stream()
            .filter(aged -> aged.used < generation && !aged.value.terms.containsAll(space.terms()))
            .limit(Math.max(0, copies.size() - COPIES))
            .map(Aged::value)
            .toList();
    dropped.forEach(copy -> copies.remove(copy.name));
    List<Codes.Coded> stale =
        coded.values().stream().filter(aged -> aged.used < generation).map(Aged::value).toList();
    stale.forEach(column -> coded.remove(column.column()));
    return with(dropped, stale);
  }

  private static List<Copy> with(List<Copy> copies, List<Codes.Coded> coded) {
    return Stream.concat(
            copies.stream(),
            coded.stream().flatMap(each -> Stream.of(each.values(), each.places())))
        .toList();
  }

  private static long size(Found set) {
    return set.rows.bytes() + 256;
  }
}
