package dev.assay.app.window.run;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Document;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The Export and Run buttons. Both work in the background, while editing goes on. */
public final class RunBar extends HBox implements AutoCloseable {

  private final Workspace workspace;
  private final Modal modal;
  private final RunNotice notice;
  private final Activity activity;
  private final Lane planning;
  private final EngineChoice engine = new EngineChoice(System.getenv());

  public RunBar(Workspace workspace, Modal modal, Picker picker) {
    this.workspace = workspace;
    this.modal = modal;
    notice = new RunNotice(workspace);

    Live live = workspace.live();
    activity = new Activity(live);
    planning = live.lane();

    Actions actions = workspace.actions();
    BooleanBinding idle = activity.busy.not();
    actions.on(Action.RUN, this::prepare, idle);
    actions.on(Action.CANCEL_RUN, activity::cancel, activity.busy);
    MenuButton export = new ExportMenu(workspace, picker, activity, notice);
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
    Supplier<Plan> planned = workspace.planning();
    String environment = workspace.live().environment().get().orElse(null);
    planning.submit(
        _ -> planned.get(),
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
                  problem -> notice.refuse("Nothing was run. ", problem, plan),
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
    notice.withdraw();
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
                  notice.report(report, plan, Duration.ofNanos(System.nanoTime() - began));
                },
                this::failed));
  }

  private void failed(String reason) {
    boolean cancelled = activity.busy.get() && activity.wasCancelled();
    activity.end();
    if (cancelled) {
      notice.post(
          Tone.WARNING,
          "Cancelled. Stages that had finished stay written; nothing is half written.");
    } else {
      notice.post(Tone.DANGER, reason);
    }
  }
}
