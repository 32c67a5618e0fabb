package dev.assay.app.window.run;

import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Document;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import dev.assay.engine.run.StageReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The Export and Run buttons. Both work in the background, while editing goes on. */
public final class RunBar extends HBox implements AutoCloseable {
  private static final String TOPIC = "run";

  private final Workspace workspace;
  private final Modal modal;

  private final Activity activity;
  private final Lane planning;
  private final EngineChoice engine = new EngineChoice(System.getenv());

  public RunBar(Workspace workspace, Modal modal, Picker picker) {
    this.workspace = workspace;
    this.modal = modal;

    Live live = workspace.live();
    activity = new Activity(live);
    planning = live.lane();

    Actions actions = workspace.actions();
    BooleanBinding idle = activity.busy.not();
    actions.on(Action.RUN, this::prepare, idle);
    actions.on(Action.CANCEL_RUN, activity::cancel, activity.busy);
    MenuButton export = new ExportMenu(workspace, picker, activity);
    Button run =
        Widgets.explained(
            Widgets.button("Run", workspace.performing(Action.RUN), "accent", "strong"),
            Action.RUN.hint());
    run.setGraphic(Widgets.icon(Feather.PLAY));
    idle.subscribe(
        shown -> Stream.of(export, engine, run).forEach(button -> Widgets.show(button, shown)));
    getStyleClass().add("line");
    getChildren().addAll(activity, Widgets.whole(export), run, Widgets.whole(engine));
  }

  public boolean isBusy() {
    return activity.busy.get();
  }

  @Override
  public void close() {
    activity.end();
  }

  private void prepare() {
    Document document = workspace.document();
    Path file = document.path().get();
    String text = document.text().get();
    String environment = workspace.live().environment().get().orElse(null);
    planning.submit(
        _ -> workspace.planner().plan(file, text, Selection.of(null, environment)),
        plan -> {
          workspace.agreements().ask(plan.permits().withheld());
          Stream.concat(
                  plan.diagnostics().stream(),
                  workspace.live().exact().stream()
                      .flatMap(in -> in.flow().failures().stream())
                      .map(Failure::diagnostic))
              .filter(Diagnostic::isError)
              .findFirst()
              .ifPresentOrElse(
                  problem -> refuse("Nothing was run. ", problem, text),
                  () -> confirm(plan, environment));
        },
        this::failed);
  }

  private void confirm(Plan plan, @Nullable String environment) {
    Document document = workspace.document();
    RunPlanView view =
        new RunPlanView(
            plan,
            workspace.live().choices().get().stage(),
            document.folder(),
            document.dirty().getValue());
    engine.question().ifPresent(view.getChildren()::add);
    Runnable run =
        () -> {
          String stage = plan.stages().size() == 1 ? plan.stages().getFirst().name() : view.stage();
          run(
              new RunRequest(
                  plan.file(),
                  plan.text(),
                  Selection.of(stage, environment),
                  false,
                  view.rebuilds()),
              plan);
        };
    modal.ask("Run " + document.name(), view, new Choice("Run", run));
  }

  private void run(RunRequest request, Plan plan) {
    workspace.notices().withdraw(TOPIC);
    long began = System.nanoTime();
    Runner runner = new Runner(engine.variables());
    activity.begin(
        "Starting",
        lane ->
            lane.submit(
                job -> runner.run(request, job),
                report -> {
                  activity.end();
                  workspace.live().readAgain();
                  report(report, plan, Duration.ofNanos(System.nanoTime() - began));
                },
                this::failed));
  }

  private void report(Report report, Plan plan, Duration took) {
    String written =
        report.stages().stream()
            .filter(StageReport::written)
            .map(
                stage ->
                    (plan.stages().size() == 1
                            ? ""
                            : plan.stage(stage.stage())
                                .map(known -> known.title() + ": ")
                                .orElse(""))
                        + Figures.count(stage.counts().good(), "row")
                        + " written"
                        + (stage.counts().quarantined() == 0
                            ? ""
                            : ", " + Figures.count(stage.counts().quarantined()) + " quarantined")
                        + (stage.counts().malformed() == 0
                            ? ""
                            : ", " + Figures.count(stage.counts().malformed()) + " malformed")
                        + ". ")
            .collect(joining());
    Optional<Diagnostic> error =
        report.diagnostics().stream().filter(Diagnostic::isError).findFirst();
    if (report.failure() != null && error.isPresent()) {
      refuse("The run failed. " + written, error.get(), plan.text());
    } else {
      // Those that the preview has shown all along are no news.
      List<String> known =
          workspace.live().findings().get().all().stream().map(Diagnostic::message).toList();
      String warnings =
          report.diagnostics().stream()
              .filter(
                  note -> note.severity() == Severity.WARNING && !known.contains(note.message()))
              .limit(3)
              .map(Words::problem)
              .collect(joining(" "));
      Choice[] copy =
          report.stages().reversed().stream()
              .flatMap(stage -> Stream.ofNullable(stage.target()))
              .limit(1)
              .map(
                  target ->
                      new Choice("Copy the target’s path", () -> Widgets.copy(target.toString())))
              .toArray(Choice[]::new);
      workspace
          .notices()
          .post(
              TOPIC,
              warnings.isEmpty() ? Tone.SUCCESS : Tone.WARNING,
              "Ran in "
                  + Figures.time(took)
                  + ". "
                  + (written.isEmpty() ? "There was nothing to write. " : written)
                  + warnings,
              copy);
    }
  }

  private void refuse(String lead, Diagnostic problem, String text) {
    Choice[] goTo =
        Stream.of(
                new Choice(
                    "Go to line " + problem.span().line(),
                    () -> workspace.document().reveal(problem.span(), text, true)))
            .filter(_ -> problem.file() == null && !problem.span().equals(Span.NONE))
            .toArray(Choice[]::new);
    workspace.notices().post(TOPIC, Tone.DANGER, lead + Words.problem(problem), goTo);
  }

  private void failed(String reason) {
    boolean cancelled = activity.busy.get() && activity.wasCancelled();
    activity.end();
    workspace
        .notices()
        .post(
            TOPIC,
            cancelled ? Tone.WARNING : Tone.DANGER,
            cancelled
                ? "Cancelled. Stages that had finished stay written; nothing is half written."
                : reason);
  }
}
