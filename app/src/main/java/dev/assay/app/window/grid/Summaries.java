package dev.assay.app.window.grid;

import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Distribution;
import dev.assay.engine.inspect.Inspection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out the headers' histograms, one column at a time and only while nothing else is going on.
 */
final class Summaries {
  private final Live live;
  private final Probe probe;
  private final Consumer<String> changed;
  private final Map<String, Distribution> known = new HashMap<>();
  private final Set<String> current = new HashSet<>();
  private Pager.@Nullable Loaded source;
  private List<String> wanted = List.of();

  Summaries(Workspace workspace, Consumer<String> changed) {
    live = workspace.live();
    this.changed = changed;
    probe = live.probe();
    workspace.browsing().view().subscribe((_, _) -> probe.cancel());
    live.freshness().subscribe((_, _) -> next(true));
  }

  Optional<Distribution> of(String column) {
    return Optional.ofNullable(known.get(column));
  }

  boolean isCurrent(String column) {
    return current.contains(column);
  }

  /** Those of an earlier text stay until they are replaced; those of other rows go at once. */
  void describe(Pager.Loaded loaded) {
    if (source == null
        || !source.listing().populationKey().equals(loaded.listing().populationKey())) {
      known.clear();
    }
    source = loaded;
    current.clear();
    next(true);
  }

  void want(List<String> columns) {
    if (!columns.equals(wanted)) {
      wanted = columns;
      next(true);
    }
  }

  private void next(boolean pause) {
    probe.cancel();
    Pager.Loaded from = source;
    String column =
        wanted.stream().filter(name -> !current.contains(name)).findFirst().orElse(null);
    if (from == null || column == null || !live.exact().equals(Optional.of(from.in()))) {
      return;
    }
    Function<Inspection, Optional<Distribution>> question =
        in -> Distribution.of(in, from.listing(), column);
    Consumer<Optional<Distribution>> answered =
        found -> {
          current.add(column);
          known.compute(column, (_, _) -> found.orElse(null));
          changed.accept(column);
          next(false);
        };
    // A header can do without its histogram.
    Consumer<String> failed = _ -> answered.accept(Optional.empty());
    if (pause) {
      probe.askWhenIdle(from.in(), question, answered, failed);
    } else {
      probe.ask(from.in(), question, answered, failed);
    }
  }
}
