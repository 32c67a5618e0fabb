package dev.assay.engine.eval;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.sql.Term;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Evaluates rows, tables and queries, for one thread and one job. A bitmap that it hands out is
 * shared, and must not be changed.
 */
public final class Evaluator implements AutoCloseable {
  /** Starts the message of a statement that failed on some value. */
  public static final String FAILS_ON_DATA = "This fails on the data: ";

  /** Rows count as scattered where there is at most one in this many. */
  private static final int SCATTERED = 8;

  private final Store store;
  private final Session session;
  private final Tables tables;
  private final Membership membership;
  private final Codes codes;
  private final Map<List<Object>, Optional<RoaringBitmap>> glanced = new HashMap<>();

  Evaluator(Store store, Session session) {
    this.store = store;
    this.session = session;
    membership = new Membership(session);
    tables = new Tables(store, this);
    codes = new Codes(store, this);
  }

  public Session session() {
    return session;
  }

  public Dialect dialect() {
    return new DuckDialect(session, store.memory(), store.cluster().isPresent());
  }

  /** Where rows are evaluated, unless it is here. */
  public Optional<Cluster> cluster() {
    return store.connected().map(Remote::cluster);
  }

  public Reader reader() {
    return new FileReader(store, session, 0);
  }

  /** Reads only the first rows of large files. */
  public Reader firstRows(int rows) {
    return new FileReader(store, session, rows);
  }

  /** Stores these terms of a space side by side, so that whatever needs them is quick. */
  public void keep(Space space, Collection<Term> terms) {
    cluster().ifPresentOrElse(there -> there.keep(space, terms), () -> tables.copy(space, terms));
  }

  /** The same for a run, which goes on to write the columns {@code written}. */
  void keep(Space space, Collection<Term> terms, Collection<Term> written) {
    Map<Term, List<String>> values =
        cluster().isEmpty() && space instanceof Space.Read read
            ? blaming(
                Span.NONE,
                false,
                () -> Enums.in(read, written.stream().filter(terms::contains).toList(), this))
            : Map.of();
    if (values.isEmpty()) {
      keep(space, terms);
    } else {
      session.job().begin("Loading rows");
      tables.keep(space, terms, values);
    }
  }

  /**
   * A text in the form in which a file's writer takes it fastest: an enum, where it is stored as
   * one or is a constant. The file holds text all the same.
   */
  public static Term compact(Term term) {
    boolean literal = term.inputs().isEmpty() && term.sql().startsWith("'");
    return !term.isText()
        ? term
        : literal
            ? Term.of("ENUM", term.sql() + "::ENUM(" + term.sql() + ")")
            : term.isStored() ? Term.of("ENUM", term.id(), term) : term;
  }

  /**
   * Work for idle time, after which a rule on a text column whose values repeat is judged sooner.
   */
  public void code(Flow flow) {
    List<Term> typed = flow.typed().terms();
    // A column that has a rule is the likeliest to be asked about next.
    Stream<Term> judged =
        flow.checks().stream().flatMap(check -> check.reads().stream()).map(Slot::term);
    codes.prepare(
        flow.typed().space(),
        Stream.concat(judged.filter(typed::contains), typed.stream()).toList());
  }

  /** Counts a space's rows by a query, and leaves them to be streamed. */
  void pass(Space space, Query counter) {
    store.held(space).counter = counter;
  }

  public long count(Rows rows) {
    if (cluster().isPresent()) {
      return cluster().get().count(rows);
    }
    return rows instanceof Rows.All ? tables.size(rows.space()) : found(rows).count();
  }

  /** The numbers of the rows. */
  public RoaringBitmap set(Rows rows) {
    return found(rows).bitmap();
  }

  /** The same, for counting. */
  public RowSet found(Rows rows) {
    Held held = store.held(rows.space());
    return held.set(rows.key())
        .orElseGet(
            () -> {
              long began = System.nanoTime();
              RowSet set =
                  cluster().map(there -> RowSet.of(there.set(rows))).orElseGet(() -> compute(rows));
              held.add(
                  rows.key(), new Held.Found(set, Duration.ofNanos(System.nanoTime() - began)));
              return set;
            });
  }

  /** How long a set took to work out, if it is kept. */
  public Optional<Duration> timeToFind(Rows rows) {
    return store.held(rows.space()).found(rows.key()).map(Held.Found::took);
  }

  /** How long it took to make the table that has most of these terms, if there is one. */
  public Optional<Duration> timeToStore(Space space, Collection<Term> terms) {
    return store.held(space).best(terms).map(Held.Copy::took);
  }

  /**
   * Which of a few rows are in a set, without judging all others. Empty where that takes the whole
   * space.
   */
  public Optional<RoaringBitmap> glance(Rows rows, RoaringBitmap few) {
    List<Object> key = List.of(rows.key(), few);
    if (!glanced.containsKey(key)) {
      glanced.put(key, judge(rows, few));
    }
    return requireNonNull(glanced.get(key));
  }

  private Optional<RoaringBitmap> judge(Rows rows, RoaringBitmap few) {
    Optional<RowSet> known = store.held(rows.space()).set(rows.key());
    if (known.isPresent()) {
      return Optional.of(known.get().among(few));
    }
    return switch (rows) {
      case Rows.All _ -> Optional.of(few);
      case Rows.Selected _ -> Optional.empty();
      case Rows.Where where -> {
        String sql =
            "SELECT "
                + where.space().id()
                + " FROM "
                + relation(where.space(), few, List.of(where.condition()))
                + " WHERE "
                + where.condition();
        yield Optional.of(
            RoaringBitmap.bitmapOf(
                blaming(where.blame(), true, () -> session.query(sql, row -> (int) row.number(0)))
                    .stream()
                    .mapToInt(id -> id)
                    .toArray()));
      }
      case Rows.Any any ->
          any.sets().stream()
              .map(set -> glance(set, few))
              .reduce(
                  Optional.of(new RoaringBitmap()),
                  (all, next) -> all.flatMap(a -> next.map(b -> RoaringBitmap.or(a, b))));
      case Rows.Narrowed narrowed ->
          glance(narrowed.from(), few)
              .flatMap(
                  from ->
                      glance(narrowed.other(), few).map(other -> narrow(narrowed, from, other)));
    };
  }

  /** A relation of some rows, in order, with their number and the terms under their ids. */
  public String relation(Space space, RoaringBitmap rows, Collection<Term> terms) {
    return tables.relation(space, terms, membership.only(space.id(), rows));
  }

  /** A query for a table's columns, under their names. What is not loaded yet is streamed. */
  public String select(Table table) {
    return streamed(Query.Input.named("", table));
  }

  /** The first column of a query's rows as text, nulls left out. */
  public List<String> answer(Query query) {
    return remember(
        query.key(),
        () -> {
          if (cluster().isPresent()) {
            return cluster().get().answer(query);
          }
          String sql = query.render(this::loaded);
          return blaming(
                  query.blame(),
                  true,
                  () -> session.query(sql, row -> Optional.ofNullable(row.text(0))))
              .stream()
              .flatMap(Optional::stream)
              .toList();
        });
  }

  /** The different values of a text among the first rows of a set, in order. */
  public List<String> sample(Rows rows, Term text, int most) {
    String values = "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s IS NOT NULL ORDER BY 1";
    if (cluster().isPresent()) {
      return answer(
          new Query(
              values.formatted(text, "(FROM r LIMIT " + most + ")"),
              List.of(Query.Input.of("r", rows, List.of(text))),
              Span.NONE));
    }
    String first = relation(rows.space(), set(rows).limit(most), List.of(text));
    return session.query(values.formatted(text, first), row -> row.string(0));
  }

  /** A few lines that take work to find, and that {@code key} decides. */
  public List<String> remember(String key, Supplier<List<String>> work) {
    return store.remember(key, work);
  }

  @Override
  public void close() {
    session.close();
  }

  /** Turns a failed statement into a failure at the part of the contract behind it. */
  public static <T> T blaming(Span span, boolean contractSql, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlError error) {
      String advice =
          error.summary().contains("memory") || error.summary().contains("allocate")
              ? " Close other programs, or raise ASSAY_MEMORY."
              : "";
      throw contractSql && !error.isResource()
          ? Failure.data(FAILS_ON_DATA + error.summary(), span)
          : Failure.resource(error.summary() + advice, span);
    }
  }

  long memoryLimit() {
    return session.number("SELECT parse_formatted_bytes(current_setting('memory_limit'))::BIGINT");
  }

  Membership membership() {
    return membership;
  }

  /** The numbers, all below {@code size}, that a query gives. */
  RowSet numbers(String ids, long size) {
    String sql =
        "SELECT bitstring_agg(id, 0, %d)::BLOB FROM (%s) AS chosen(id)"
            .formatted(Bits.length(size) - 1, ids);
    return session.query(sql, row -> Bits.read(row.bytes(0))).getFirst();
  }

  Tables tables() {
    return tables;
  }

  String streamed(Query.Input input) {
    boolean whole = input.rows() instanceof Rows.All && input.flags().isEmpty();
    return (whole
            ? tables.stream(input.rows().space(), input.columns().values())
            : Optional.<String>empty())
        .map(from -> columnsOf(input, 1) + " FROM " + from)
        .orElseGet(() -> loaded(input));
  }

  private String loaded(Query.Input input) {
    Space space = input.rows().space();
    if (input.rows() instanceof Rows.All) {
      return columnsOf(input, 1) + " FROM " + tables.relation(space, input.columns().values());
    }
    RowSet rows = found(input.rows());
    long spread = input.flags().isEmpty() ? 1 : tables.size(space) / Math.max(1, rows.count());
    boolean scattered = spread >= SCATTERED;
    String clauses =
        scattered ? membership.gathered(space.id(), rows) : membership.only(space.id(), rows);
    return columnsOf(input, scattered ? spread : 1)
        + " FROM "
        + tables.relation(space, input.columns().values(), clauses);
  }

  private String columnsOf(Query.Input input, long spread) {
    return Stream.concat(
            input.columns().entrySet().stream()
                .map(column -> column.getValue() + " AS " + Sql.name(column.getKey())),
            input.flags().entrySet().stream()
                .map(
                    flag ->
                        membership.contains(
                                input.rows().space().id(), found(flag.getValue()), spread)
                            + " AS "
                            + Sql.name(flag.getKey())))
        .collect(joining(", ", "SELECT ", ""));
  }

  private RowSet compute(Rows rows) {
    Space space = rows.space();
    return switch (rows) {
      case Rows.All _ -> RowSet.of(RoaringBitmap.bitmapOfRange(0, tables.size(space)));
      case Rows.Any any -> RowSet.union(any.sets().stream().map(this::found).toList());
      case Rows.Narrowed narrowed ->
          found(narrowed.from()).narrow(found(narrowed.other()), narrowed.inside());
      case Rows.Where where ->
          numbers(
              space,
              blaming(where.blame(), true, () -> codes.select(where))
                  .orElseGet(
                      () ->
                          "SELECT %s FROM %s WHERE %s"
                              .formatted(
                                  space.id(),
                                  tables.relation(space, List.of(where.condition())),
                                  where.condition())),
              where.blame());
      case Rows.Selected selected ->
          numbers(space, selected.query().render(this::loaded), selected.query().blame());
    };
  }

  private static RoaringBitmap narrow(Rows.Narrowed how, RoaringBitmap from, RoaringBitmap other) {
    return how.inside() ? RoaringBitmap.and(from, other) : RoaringBitmap.andNot(from, other);
  }

  private RowSet numbers(Space space, String ids, Span blame) {
    long size = tables.size(space);
    return blaming(blame, true, () -> numbers(ids, size));
  }
}
