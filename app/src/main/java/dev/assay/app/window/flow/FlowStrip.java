package dev.assay.app.window.flow;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Debugger;
import dev.assay.app.window.model.Effect;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.StopResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The stage's steps, left to right, with counts that add up to the good and quarantined rows. */
public final class FlowStrip extends HBox {
  private final Workspace workspace;
  private final HBox steps = Widgets.row("steps");
  private final ScrollPane scroller =
      new ScrollPane(steps) {
        @Override
        protected double computePrefWidth(double height) {
          return Math.ceil(steps.prefWidth(-1));
        }
      };
  private final List<Card> cards = new ArrayList<>();
  private final Card good = new Card();
  private final Card quarantined = new Card();
  private int used;

  public FlowStrip(Workspace workspace) {
    this.workspace = workspace;
    getStyleClass().addAll("line", "flow-strip");
    scroller.setFitToHeight(true);
    scroller.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    scroller.setMinWidth(0);
    // A scroll pane would not follow its content's width by itself.
    new Coalesced(scroller::requestLayout).follow(steps.widthProperty());
    scroller.setOnScroll(
        event -> scroller.setHvalue(scroller.getHvalue() - Math.signum(event.getDeltaY()) / 4));
    getChildren().addAll(scroller, good, quarantined, Widgets.spacer(), new SinceSave(workspace));
    workspace.live().settled().subscribe(settled -> Widgets.state(this, "unsettled", !settled));
    new Coalesced(this::refresh)
        .follow(
            workspace.live().counted(),
            workspace.browsing().view(),
            workspace.debugger().position(),
            workspace.debugger().breakpoints());
  }

  private void refresh() {
    Optional<Evaluated> counted = workspace.live().counted().get();
    used = 0;
    counted.ifPresent(this::show);
    if (counted.isEmpty()) {
      next()
          .show(
              "Source",
              new Effect("…", Tone.NEUTRAL, "Not counted yet", Subset.Whole.ALL),
              workspace.browsing());
    }
    Stream.of(good, quarantined).forEach(card -> card.setVisible(counted.isPresent()));
    cards.subList(used, cards.size()).clear();
    steps.getChildren().remove(2 * used, steps.getChildren().size());
    scroller.requestLayout();
  }

  private void show(Evaluated in) {
    Outcome outcome = in.outcome();
    Counts counts = outcome.counts();
    Browsing browsing = workspace.browsing();
    boolean early = true;
    for (StopResult result : outcome.stops()) {
      if (result.stop().kind() == Stop.Kind.RULES) {
        showRules(in, result, early);
        early = false;
      } else {
        in.pointOf(result).ifPresent(point -> showStop(in, result, point));
      }
      if (result.stop().kind() == Stop.Kind.SOURCE && counts.malformed() > 0) {
        String help =
            "Records that cannot be split into the file’s columns. A run keeps them beside the target.";
        Card card = next();
        card.show(
            "malformed",
            new Effect(
                Figures.signed(-counts.malformed()), Tone.WARNING, help, Subset.Whole.MALFORMED),
            browsing);
        card.mark(false, false);
      }
    }
    boolean sameRows = counts.good() + counts.quarantined() == counts.total();
    boolean judged = Fate.ofSurvivors(in.flow()) == Fate.GOOD;
    good.show(
        judged ? "Good" : "Not fully judged",
        total(
            counts.good(),
            sameRows ? counts.total() : 0,
            judged ? Tone.SUCCESS : Tone.WARNING,
            Subset.Whole.GOOD),
        browsing);
    quarantined.show(
        "Quarantined",
        total(
            counts.quarantined(),
            counts.total(),
            counts.quarantined() == 0 ? Tone.NEUTRAL : Tone.DANGER,
            Subset.Whole.QUARANTINED),
        browsing);
  }

  private void showStop(Evaluated in, StopResult result, Point point) {
    boolean sample = in.isSample() && result.stop().kind() == Stop.Kind.SOURCE;
    Card card = next();
    card.show(
        sample ? "First rows" : result.stop().title(),
        Effect.of(result, point, in.outcome()),
        workspace.browsing());
    mark(card, in, result);
  }

  /** {@code early} is for the first rules, which judge the typed rows. */
  private void showRules(Evaluated in, StopResult result, boolean early) {
    Optional<Point> first = in.pointOf(result);
    if (early || first.isPresent()) {
      Subset rows =
          early
              ? Subset.Whole.JUDGED
              : new Subset.At(first.orElseThrow().id(), Subset.Part.STANDING);
      String help =
          Figures.count(result.before(), "row")
              + " judged, "
              + Figures.count(result.quarantined())
              + " quarantined";
      Card card = next();
      card.show(
          result.stop().title(),
          new Effect(Figures.count(result.before()), Tone.NEUTRAL, help, rows),
          workspace.browsing());
      mark(card, in, result);
    }
  }

  private void mark(Card card, Evaluated in, StopResult result) {
    Debugger debugger = workspace.debugger();
    Predicate<Point> here = point -> point.isAt(result.stop());
    boolean stopped =
        debugger.position().get().map(Debugger.Position::point).filter(here).isPresent();
    card.mark(
        in.points().stream().filter(here).anyMatch(point -> debugger.hasBreakpoint(in, point)),
        stopped);
    if (stopped) {
      scroller.setHvalue((used - 1.0) / Math.max(1, cards.size() - 1));
    }
  }

  private static Effect total(long rows, long of, Tone tone, Subset subset) {
    String share = of == 0 || rows == 0 || rows > of ? "" : " · " + Figures.percent(rows, of);
    return new Effect(Figures.count(rows) + share, tone, "Show these rows", subset);
  }

  // Cards are kept from one edit to the next, so that mostly only their text changes.
  private Card next() {
    if (used == cards.size()) {
      cards.add(new Card());
      steps.getChildren().addAll(cards.getLast(), Widgets.icon(Feather.CHEVRON_RIGHT));
    }
    return cards.get(used++);
  }
}
