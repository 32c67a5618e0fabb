package dev.assay.app.window.model;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Has every state of the text evaluated, and holds the latest results. */
public final class Live {
  /** How far the figures on show can be trusted. */
  public enum Freshness {
    /** There are none yet. */
    LOADING,
    /** They are those of the first rows. */
    SAMPLE,
    /** They are those of an earlier text, and newer ones are on their way. */
    UPDATING,
    EXACT,
    /** The text cannot be evaluated, so they are those of the last one that could, if any. */
    STALE
  }

  /** Diagnostics, with the text that their spans lie in. */
  public record Findings(String text, List<Diagnostic> all) {
    /** The first error, or else the first of any kind. */
    public Optional<Diagnostic> gravest() {
      return Stream.concat(all.stream().filter(Diagnostic::isError), all.stream()).findFirst();
    }
  }

  /** What can be previewed, and the stage that is. Stages are titles by name, in running order. */
  public record Choices(
      List<Map.Entry<String, String>> stages,
      String stage,
      boolean incremental,
      List<String> environments) {}

  private static final int FIRST_ROWS_MILLIS = 3000;
  private static final int MARKS_MILLIS = 60;

  private final Document document;
  private final Services services;
  private final Agreements agreements;
  private final Preview preview;
  private final ObjectProperty<Optional<Evaluated>> bound =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Evaluated>> counted =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Freshness> freshness = new SimpleObjectProperty<>(Freshness.LOADING);
  private final BooleanProperty settled = new SimpleBooleanProperty();
  private final ObjectProperty<Findings> findings =
      new SimpleObjectProperty<>(new Findings("", List.of()));
  private final ObjectProperty<Choices> choices =
      new SimpleObjectProperty<>(new Choices(List.of(), "", false, List.of()));
  private final ObjectProperty<Optional<String>> environment =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Job.Progress> progress =
      new SimpleObjectProperty<>(new Job.Progress("", -1));
  // Figures that are replaced within a blink would only flicker if they were dimmed first.
  private final PauseTransition blink = new PauseTransition(Duration.millis(150));
  private final Timeline progressClock =
      new Timeline(new KeyFrame(Duration.millis(200), _ -> askProgress()));
  private final Timeline dataClock =
      new Timeline(new KeyFrame(Duration.seconds(1), _ -> lookAtData()));
  private final BooleanProperty onlyNew = new SimpleBooleanProperty();
  private final BooleanProperty readsDatabase = new SimpleBooleanProperty();
  private final Lane dataLane;
  private final Lane progressLane;
  private final List<Lane> lanes = new ArrayList<>();
  private final String openedText;
  private @Nullable String stage;
  private long revision;

  Live(Document document, Agreements agreements, Services services) {
    this.agreements = agreements;
    preview = new Preview(System.getenv(), agreements, this::received);
    this.document = document;
    this.services = services;
    openedText = document.text().get();
    dataLane = lane();
    progressLane = lane();
    blink.setOnFinished(_ -> settled.set(false));
    progressClock.setCycleCount(Animation.INDEFINITE);
    dataClock.setCycleCount(Animation.INDEFINITE);
    dataClock.play();
    Stream.of(
            document.text(),
            document.saved(),
            document.path(),
            environment,
            onlyNew,
            agreements.changes())
        .forEach(input -> input.subscribe((_, _) -> submit()));
    submit();
  }

  /** The latest flow, which may not be counted yet. */
  public ReadOnlyObjectProperty<Optional<Evaluated>> bound() {
    return bound;
  }

  /** The latest flow that has figures. */
  public ReadOnlyObjectProperty<Optional<Evaluated>> counted() {
    return counted;
  }

  public ReadOnlyObjectProperty<Freshness> freshness() {
    return freshness;
  }

  /** Whether figures may look final. */
  public ReadOnlyBooleanProperty settled() {
    return settled;
  }

  public ReadOnlyObjectProperty<Findings> findings() {
    return findings;
  }

  public ReadOnlyObjectProperty<Choices> choices() {
    return choices;
  }

  public ObjectProperty<Optional<String>> environment() {
    return environment;
  }

  /** Whether an incremental stage shows just the rows that its next run would read. */
  public BooleanProperty onlyNew() {
    return onlyNew;
  }

  /** Whether some rows are those of the moment when a database was asked. */
  public ReadOnlyBooleanProperty readsDatabase() {
    return readsDatabase;
  }

  /** Evaluates the text again on what the databases hold now. */
  public void readAgain() {
    if (readsDatabase.get()) {
      preview.expire();
    }
    submit();
  }

  /** The text that edits are compared with: the saved one, or else the first. */
  public String baseline() {
    return document.saved().get().orElse(openedText);
  }

  public ReadOnlyObjectProperty<Job.Progress> progress() {
    return progress;
  }

  /** The figures, if they are exact and those of the text as it stands. */
  public Optional<Evaluated> exact() {
    return counted.get().filter(_ -> freshness.get() == Freshness.EXACT);
  }

  /** The exact figures, if every step and rule has judged the rows. */
  public Optional<Evaluated> whole() {
    return exact().filter(in -> in.snapshot().isWhole());
  }

  public void showStage(String name) {
    Choices now = choices.get();
    if (!name.equals(now.stage())) {
      stage = name;
      counted.set(Optional.empty());
      bound.set(Optional.empty());
      choices.set(new Choices(now.stages(), name, now.incremental(), now.environments()));
      submit();
    }
  }

  /** A lane that ends with the tab. */
  public Lane lane() {
    lanes.add(services.lane());
    return lanes.getLast();
  }

  public Probe probe() {
    return new Probe(lane(), preview);
  }

  void close() {
    revision = -1;
    bound.get().ifPresent(old -> old.rowsShown().complete(false));
    Stream.of(blink, progressClock, dataClock).forEach(Animation::stop);
    lanes.forEach(Lane::close);
    services.workers().execute(preview::close);
  }

  private void submit() {
    if (revision < 0) {
      return;
    }
    bound.get().ifPresent(old -> old.rowsShown().complete(false));

    revision =
        preview.submit(
            new Request(
                document.path().get(),
                document.text().get(),
                stage,
                environment.get().orElse(null),
                false,
                baseline(),
                onlyNew.get()));
    progressClock.play();
    if (counted.get().isEmpty()) {
      become(Freshness.LOADING);
    } else if (freshness.get() != Freshness.SAMPLE) {
      become(Freshness.UPDATING);
    }
  }

  // On the preview's thread.
  private void received(Snapshot snapshot) {
    Optional<Evaluated> evaluated = Evaluated.of(snapshot);
    Platform.runLater(
        () -> {
          if (snapshot.revision() == revision) {
            take(snapshot, evaluated);
          } else {
            evaluated.ifPresent(late -> late.rowsShown().complete(false));
          }
        });
    // What follows takes every core. The rows in view get a head start, of which they seldom need
    // all.
    int patience = snapshot.state() == Snapshot.State.OPENED ? FIRST_ROWS_MILLIS : MARKS_MILLIS;
    evaluated
        .filter(_ -> !snapshot.isFinal())
        .ifPresent(
            early ->
                early.rowsShown().completeOnTimeout(false, patience, TimeUnit.MILLISECONDS).join());
  }

  private void take(Snapshot snapshot, Optional<Evaluated> evaluated) {
    if (snapshot.state() == Snapshot.State.OPENED
        && counted.get().isPresent()) { // Judged rows are on show already.
      evaluated.ifPresent(spare -> spare.rowsShown().complete(false));
      return;
    }
    Plan plan = snapshot.plan();
    if (snapshot.isFinal()) {
      agreements.ask(plan.permits().withheld());
    }
    var shown = snapshot.stage();
    if (shown != null) {
      readsDatabase.set(!plan.feeds().isEmpty());
      choices.set(
          new Choices(
              plan.stages().stream().map(each -> Map.entry(each.name(), each.title())).toList(),
              shown.name(),
              plan.stages().stream().anyMatch(each -> each.loading().incremental()),
              plan.environments()));
    }
    // A compiled text knows nothing of columns yet, and its underlines would come and go.
    if (snapshot.state() != Snapshot.State.COMPILED) {
      findings.set(new Findings(plan.text(), snapshot.diagnostics()));
    }
    if (evaluated.isPresent()) {
      if (snapshot.outcome().isPresent()) {
        counted.set(evaluated);
      }
      bound.set(evaluated);
    }
    switch (snapshot.state()) {
      case SAMPLE -> become(Freshness.SAMPLE);
      case EXACT -> become(Freshness.EXACT);
      case FAILED -> { // Without an error there is simply nothing to read, and earlier rows would
        // mislead.
        if (snapshot.diagnostics().stream().noneMatch(Diagnostic::isError)) {
          counted.set(Optional.empty());
        }
        bound.set(counted.get());
        become(Freshness.STALE);
      }
      case COMPILED, OPENED, COUNTING -> {}
    }
    if (snapshot.isFinal()) {
      progressClock.stop();
      progressLane.cancel();
      progress.set(new Job.Progress("", -1));
    }
  }

  private void become(Freshness next) {
    freshness.set(next);
    if (next == Freshness.UPDATING) {
      blink.play();
    } else {
      blink.stop();
      settled.set(next == Freshness.EXACT);
    }
  }

  private void askProgress() {
    progressLane.submit(_ -> preview.progress(), progress::set, _ -> {});
  }

  private void lookAtData() {
    if (!dataLane.isBusy()) {
      dataLane.submit(
          _ -> preview.dataChanged(),
          changed -> {
            if (changed) {
              submit();
            }
          },
          _ -> {});
    }
  }
}
