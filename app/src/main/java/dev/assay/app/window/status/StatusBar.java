package dev.assay.app.window.status;

import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Revising;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.intake.Detection;
import dev.assay.engine.tally.Outcome;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** How far the figures can be trusted, and what was detected about the files. */
public final class StatusBar extends HBox {
  private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm");

  private final Workspace workspace;
  private final Region light = Widgets.whole(Widgets.styled(new Region(), "light", "toned"));
  private final Label state = Widgets.label("", "state");
  private final Label detail = Widgets.label("", "muted");
  private final ProgressBar bar = Widgets.whole(new ProgressBar(0));
  private final Label detected = Widgets.explained(Widgets.label("", "muted"), "");

  public StatusBar(Workspace workspace) {
    this.workspace = workspace;
    getStyleClass().addAll("line", "status-bar");
    Hyperlink pin =
        Widgets.whole(
            Widgets.explained(
                Widgets.link("Pin", workspace.performing(Action.PIN_DETECTED)),
                "Write these settings into the contract, so that no later file is read another way"));
    workspace
        .actions()
        .enabled(Action.PIN_DETECTED)
        .subscribe(enabled -> Widgets.show(pin, enabled));
    Live live = workspace.live();
    Hyperlink again =
        Widgets.whole(
            Widgets.explained(
                Widgets.link("Read again", workspace.performing(Action.READ_AGAIN)),
                Action.READ_AGAIN.hint()));
    workspace.actions().on(Action.READ_AGAIN, live::readAgain, live.readsDatabase());
    live.readsDatabase().subscribe(reads -> Widgets.show(again, reads));
    getChildren().addAll(light, state, bar, detail, Widgets.spacer(), detected, pin, again);
    new Coalesced(this::refresh)
        .follow(live.freshness(), live.settled(), live.progress(), live.counted(), live.findings());
  }

  private void refresh() {
    Live live = workspace.live();
    Optional<Evaluated> counted = live.counted().get();
    Job.Progress progress = live.progress().get();
    Live.Freshness freshness = live.freshness().get();
    boolean working = !live.settled().get() && freshness != Live.Freshness.STALE;
    Widgets.show(bar, working && progress.fraction() >= 0);
    bar.setProgress(Math.max(0, progress.fraction()));
    detail.setText(
        working
            ? progress.activity()
            : live.exact()
                .map(in -> "Updated in " + Figures.time(in.snapshot().took()))
                .orElse(""));
    switch (freshness) {
      case LOADING -> say(Tone.ACCENT, "Reading the data…");
      case SAMPLE -> say(Tone.ACCENT, "Not final: these figures are for the first rows only");
      case UPDATING -> say(Tone.ACCENT, "Updating…");
      case STALE -> say(Tone.WARNING, (counted.isPresent() ? "Out of date. " : "") + firstError());
      case EXACT -> counted.ifPresent(this::sayExact);
    }
    List<Detection> all = counted.map(Revising::detections).orElse(List.of());
    List<String> kinds = all.stream().map(Detection::summary).distinct().toList();
    detected.setText(
        kinds.size() > 1
            ? all.size() + " files, in " + kinds.size() + " forms"
            : String.join("", kinds));
    detected
        .getTooltip()
        .setText(
            all.stream()
                .limit(20)
                .map(one -> one.file().getFileName() + ": " + one.summary())
                .collect(joining("\n")));
  }

  private void sayExact(Evaluated in) {
    Outcome outcome = in.outcome();
    long rules =
        outcome.rules().stream().filter(rule -> !rule.evaluable()).count()
            + outcome.measures().stream().filter(rule -> !rule.evaluable()).count();
    long steps = outcome.stops().stream().filter(result -> !result.stop().evaluable()).count();
    String exact =
        "Exact, on all "
            + Figures.count(
                outcome.counts().source(), workspace.live().onlyNew().get() ? "new row" : "row")
            + asked(in);
    if (rules + steps > 0) {
      String parts =
          (steps == 0 ? "" : Figures.count(steps, "step"))
              + (steps > 0 && rules > 0 ? " and " : "")
              + (rules == 0 ? "" : Figures.count(rules, "rule"));
      say(Tone.WARNING, exact + ", without the " + parts + " that cannot be evaluated");
    } else if (in.snapshot().diagnostics().stream().anyMatch(Diagnostic::isError)) {
      say(Tone.WARNING, exact + ", but a run would stop. " + firstError());
    } else {
      say(Tone.SUCCESS, exact);
    }
  }

  /** A database may have changed since, and does not say so. */
  private static String asked(Evaluated in) {
    return in.snapshot().plan().feeds().isEmpty()
        ? ""
        : " as of " + CLOCK.format(in.snapshot().asOf().atZone(ZoneId.systemDefault()));
  }

  private String firstError() {
    return workspace.live().findings().get().gravest().map(Words::problem).orElse("");
  }

  private void say(Tone tone, String text) {
    tone.paint(light);
    state.setText(text);
  }
}
