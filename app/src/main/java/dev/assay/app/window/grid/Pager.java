package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Listings;
import dev.assay.engine.inspect.Page;
import dev.assay.engine.inspect.PageMemory;
import dev.assay.engine.inspect.Pages;
import dev.assay.engine.inspect.RowId;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.live.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Keeps the rows in view loaded, and the listing that they are part of up to date. */
final class Pager {
  /** A listing with the page in view. {@code cursor} is where the selected row stands in it. */
  record Loaded(
      Evaluated in, Listing listing, Page page, long top, OptionalLong cursor, boolean anew) {}

  /** What the sheet needs in order to draw. */
  record Window(long top, int rows, List<String> columns) {}

  private static final int SPARE_ROWS = 20;
  private static final int FIRST_COLUMNS = 16;

  final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());
  final StringProperty failure = new SimpleStringProperty("");
  final BooleanProperty listing = new SimpleBooleanProperty();

  private final Workspace workspace;
  private final Supplier<Window> window;
  private final Runnable paged;
  private final Probe lister;
  private final Probe reader;
  private final Coalesced reload = new Coalesced(this::reload);
  private Page page = new Page(0, List.of(), Set.of());
  private final PageMemory memory = new PageMemory();
  private boolean seeking;

  /** {@code paged} hears of each page that a scroll has asked for. */
  Pager(Workspace workspace, Supplier<Window> window, Runnable paged) {
    this.workspace = workspace;
    this.window = window;
    this.paged = paged;
    lister = workspace.live().probe();
    reader = workspace.live().probe();
    reload.follow(workspace.live().bound(), workspace.browsing().view());
    workspace
        .browsing()
        .sought()
        .subscribe(
            _ -> {
              seeking = true;
              reload.ask();
            });
  }

  Page page() {
    return page;
  }

  /** A page under way is not cancelled, or dragging the scroll bar would never show a row. */
  void cover() {
    Window wanted = window.get();
    Loaded now = loaded.get().orElse(null);
    if (now == null || reader.isBusy() || covers(wanted, now.listing().size())) {
      return;
    }
    reader.ask(
        now.in(),
        in -> read(in, now.listing(), wanted, wanted.top()),
        read -> {
          page = read;
          paged.run();
        },
        failure::set);
  }

  private boolean covers(Window wanted, long size) {
    long last = Math.min(wanted.top() + wanted.rows(), size) - 1;
    return last < 0
        || (page.at(wanted.top()).isPresent()
            && page.at(last).isPresent()
            && page.columns().containsAll(wanted.columns()));
  }

  private void reload() {
    Evaluated in = workspace.live().bound().get().orElse(null);
    if (in == null) {
      lister.cancel();
      reader.cancel();
      listing.set(false);
      failure.set("");
      loaded.set(Optional.empty());
      return;
    }
    View view = workspace.browsing().view().get();
    Listing old = loaded.get().map(Loaded::listing).orElse(null);
    Window wanted = window.get();
    Optional<RowId> selected = workspace.browsing().row().get();
    boolean anew = old == null || !old.view().equals(view) || seeking;
    boolean keepsRow = seeking || view.subset() instanceof Subset.At;
    Snapshot.State state = in.snapshot().state();
    listing.set(anew);
    lister.ask(
        in,
        inspection ->
            listed(inspection, state, view, old, anew)
                .map(listed -> load(in, inspection, listed, wanted, selected, anew, keepsRow)),
        done -> {
          done.ifPresent(this::take);
          in.rowsShown().complete(true);
        },
        reason -> {
          listing.set(false);
          // While counting, the evaluation meets the same fault and says where it lies.
          failure.set(in.snapshot().outcome().isEmpty() ? "" : reason);
          in.rowsShown().complete(false);
        });
  }

  private static Optional<Listing> listed(
      Inspection in, Snapshot.State state, View view, @Nullable Listing old, boolean anew) {
    if (state == Snapshot.State.OPENED) {
      return Optional.of(Listings.unjudged(in));
    }
    // Until the totals are in, the rows in view stay and are only marked anew.
    return state == Snapshot.State.COUNTING && old != null && !anew
        ? Listings.carryOver(in, old)
        : Optional.of(Listings.list(in, view, old));
  }

  private void take(Loaded next) {
    reader.cancel();
    seeking = false;
    page = next.page();
    listing.set(false);
    failure.set("");
    loaded.set(Optional.of(next));
  }

  private Loaded load(
      Evaluated in,
      Inspection inspection,
      Listing listed,
      Window wanted,
      Optional<RowId> selected,
      boolean anew,
      boolean keepsRow) {
    OptionalLong cursor = selected.map(listed::positionOf).orElse(OptionalLong.empty());
    long top = !anew ? wanted.top() : keepsRow ? cursor.orElse(0) - wanted.rows() / 3 : 0;
    top = Math.clamp(top, 0, Math.max(0, listed.size() - wanted.rows() + 2));
    return new Loaded(in, listed, read(inspection, listed, wanted, top), top, cursor, anew);
  }

  private Page read(Inspection in, Listing listed, Window wanted, long top) {
    List<String> names = listed.columns().stream().map(Listing.Heading::name).toList();
    Set<String> columns = new LinkedHashSet<>(wanted.columns());
    columns.retainAll(names);
    int first =
        columns.isEmpty()
            ? 0
            : Math.max(0, names.indexOf(List.copyOf(columns).getLast()) - FIRST_COLUMNS + 4);
    columns.addAll(names.subList(first, Math.min(names.size(), first + FIRST_COLUMNS)));
    listed.columns().stream()
        .filter(Listing.Heading::focused)
        .limit(2)
        .forEach(heading -> columns.add(heading.name()));
    return Pages.read(
        in,
        listed,
        Math.max(0, top - SPARE_ROWS),
        wanted.rows() + 2 * SPARE_ROWS,
        List.copyOf(columns),
        memory);
  }
}
