package dev.assay.engine.live;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Keys;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Script;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.trust.Consent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What a preview carries from one revision to the next, besides its store. */
final class Memory {
  private record Seen(Plan plan, String files, Stamp stamp) {}

  /** A bucket is looked at less often than a disk, as each request takes time and costs money. */
  private static final Duration BUCKET_INTERVAL = Duration.ofSeconds(15);

  private final Map<String, String> variables;
  private final Planner planner;
  private final Map<String, String> refusals = new HashMap<>();
  private final Set<String> sampledFeeds = new HashSet<>();
  private final AtomicBoolean expired = new AtomicBoolean();
  private volatile @Nullable Seen seen;
  private volatile long bucketsAsked = System.nanoTime();

  /** The files whose rows were loaded whole, which need no sample again. */
  final Set<List<SourceFile>> loaded = new HashSet<>();

  /** The figures under the saved text, by all that they depend on. */
  final Map<String, Outcome> saved = new HashMap<>();

  Memory(Map<String, String> variables, Consent consent) {
    planner = new Planner(variables, consent);
    this.variables = variables;
  }

  Plan plan(Request request, String text) {
    return planner.plan(request.contract(), text, Selection.of(null, request.environment()));
  }

  /**
   * Lineage is part of the rows, so its time moves on only when the files do, and cached rows stay
   * valid.
   */
  Stamp stamp(Plan plan) {
    String files = files(plan);
    Seen before = seen;
    boolean anew = expired.getAndSet(false);
    Stamp stamp =
        !anew && before != null && before.files.equals(files)
            ? before.stamp
            : Stamp.of("preview", Instant.now(), variables);
    seen = new Seen(plan, files, stamp);
    return stamp.at(Instant.now().truncatedTo(ChronoUnit.MINUTES));
  }

  /** A database does not tell when it changes. The next stamp has it read again. */
  void expire() {
    expired.set(true);
  }

  Instant asOf() {
    Seen last = seen;
    return last == null ? Instant.now() : last.stamp.time();
  }

  Reader guarded(Reader reader) {
    return new Refusals(reader, refusals);
  }

  /** Whether the plan reads a database table for the first time, whose size nobody knows. */
  boolean meetsNewFeed(Plan plan) {
    return sampledFeeds.addAll(plan.feeds().stream().map(Feed::name).toList());
  }

  boolean dataChanged() {
    Seen before = seen;
    if (before != null && System.nanoTime() - bucketsAsked > BUCKET_INTERVAL.toNanos()) {
      bucketsAsked = System.nanoTime();
      before
          .plan
          .stages()
          .forEach(stage -> stage.reads().forEach(source -> source.volume().refresh()));
    }
    return before != null && !before.files.equals(files(before.plan));
  }

  static List<SourceFile> filesOf(Stage stage) {
    List<SourceFile> files = new ArrayList<>();
    try {
      stage.reads().forEach(source -> files.addAll(SourceFiles.list(source)));
    } catch (Failure _) {
      // Binding the stage reports it.
    }
    return files;
  }

  private static String files(Plan plan) {
    return Keys.of(
        plan.stages().stream().map(Memory::filesOf).toList(),
        plan.stages().stream().map(stage -> stage.script().map(Script::version)).toList());
  }
}
