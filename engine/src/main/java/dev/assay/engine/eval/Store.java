package dev.assay.engine.eval;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.rel.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A database, and all that was worked out in it. Results are found by the keys of their
 * descriptions, so an edit recomputes only what depends on it. Any thread may use it.
 */
public final class Store implements AutoCloseable {
  /** For spaces that the latest evaluations did not use. */
  private static final long SPARE_BYTES = 1L << 30;

  private static final int SPARE_SPACES = 64;
  private static final int ANSWERS = 4096;

  private final Database database = Database.open();
  private final Loads loads = new Loads(database);
  private final ScriptResults scripts = new ScriptResults(this);
  private final DuckDialect.Memory memory = new DuckDialect.Memory();
  private final Map<String, Held> spaces = new ConcurrentHashMap<>();
  private final Map<String, List<String>> answers = new ConcurrentHashMap<>();
  private final AtomicLong generation = new AtomicLong();
  private final AtomicLong names = new AtomicLong();

  private @Nullable Remote remote;

  /** One for the engine that the environment names. {@code folder} is the contract's. */
  public static Store forRun(Map<String, String> variables, Path folder, Job job) {
    Engine engine = Engine.of(variables);
    Store store = new Store();
    if (engine == Engine.SPARK) {
      try {
        store.remote = new Remote(variables, folder, store.database.session(job), store.memory);
      } catch (RuntimeException e) {
        store.close();
        throw e;
      }
    }
    return store;
  }

  /** The cluster that a run would use, if any. */
  public Optional<Cluster> cluster() {
    return Optional.ofNullable(remote).map(Remote::cluster);
  }

  /** From now on rows are evaluated on the cluster, if there is one. */
  public void connect() {
    Optional.ofNullable(remote).ifPresent(Remote::connect);
  }

  /** An evaluator for one thread, which the caller closes. */
  public Evaluator evaluator(Job job) {
    return new Evaluator(this, database.session(job));
  }

  /** Ends an evaluation: stops loads that it did not want, and frees what is over budget. */
  public void settle() {
    loads.dropUnwanted();
    long recent = generation.getAndIncrement() - 1;
    List<Held.Copy> dropped = new ArrayList<>();
    long bytes = 0;
    int count = 0;
    long oldestKept = Long.MIN_VALUE;
    for (Held held :
        spaces.values().stream()
            .sorted(Comparator.comparingLong((Held each) -> each.used).reversed())
            .toList()) {
      bytes += held.used < recent ? held.estimatedBytes() : 0;
      count += held.used < recent ? 1 : 0;
      if (bytes > SPARE_BYTES || count > SPARE_SPACES) {
        oldestKept = held.used + 1;
        break;
      }
    }
    // Whole generations go, so that no space outlives the one whose row numbers it holds.
    for (Held held : List.copyOf(spaces.values())) {
      if (held.used < oldestKept) {
        spaces.remove(held.space.key());
        dropped.addAll(held.tables());
        Folders.discard(scratchOf(held.space.key()));
      } else {
        dropped.addAll(held.trim(recent));
      }
    }
    if (answers.size() > ANSWERS) {
      answers.clear();
    }
    drop(dropped);
  }

  /** Frees everything, as a run does between its stages. */
  public void clear() {
    connected().map(Remote::cluster).ifPresent(Cluster::clear);
    drop(spaces.values().stream().flatMap(held -> held.tables().stream()).toList());
    spaces.replaceAll((_, held) -> new Held(held.space));
  }

  @Override
  public void close() {
    loads.close();
    Optional.ofNullable(remote).ifPresent(Remote::close);
    database.close();
  }

  Optional<Remote> connected() {
    return Optional.ofNullable(remote).filter(Remote::isConnected);
  }

  ScriptResults scripts() {
    return scripts;
  }

  Loads loads() {
    return loads;
  }

  DuckDialect.Memory memory() {
    return memory;
  }

  List<String> remember(String key, Supplier<List<String>> work) {
    List<String> known = answers.get(key);
    List<String> answer = known == null ? work.get() : known;
    answers.put(key, answer);
    return answer;
  }

  Optional<Space> space(String key) {
    return Optional.ofNullable(spaces.get(key)).map(held -> held(held.space).space);
  }

  Held held(Space space) {
    Held held = spaces.computeIfAbsent(space.key(), _ -> new Held(space));
    long now = generation.get();
    if (held.used != now) {
      held.used = now;
      if (space instanceof Space.Derived derived) {
        derived.query().inputs().forEach(input -> held(input.rows().space()));
      }
    }
    return held;
  }

  String newTableName() {
    return "__assay_t" + names.incrementAndGet();
  }

  Path scratchOf(String spaceKey) {
    return connected().map(Remote::scratch).orElse(database.scratch()).resolve(spaceKey);
  }

  private void drop(List<Held.Copy> copies) {
    if (!copies.isEmpty()) {
      try (Session session = database.session(new Job())) {
        copies.stream()
            .filter(Held.Copy::isTable)
            .forEach(copy -> session.execute("DROP TABLE IF EXISTS " + copy.name()));
      }
    }
  }
}
