package dev.assay.app.window.run;

import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.storage.Mirror;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Says what a run will write, before it does. */
final class RunPlanView extends VBox {
  private static final String ALL = "";

  private final Plan plan;
  private final Path folder;
  private final ToggleGroup scope = new ToggleGroup();
  private final VBox stages = Widgets.column("stages");
  private final CheckBox rebuild = new CheckBox();

  RunPlanView(Plan plan, String shown, Path folder, boolean unsaved) {
    this.plan = plan;
    this.folder = folder;
    getStyleClass().add("run-plan");
    RadioButton all = choice("All stages", ALL);
    all.setSelected(true);
    if (plan.stages().size() > 1) {
      plan.stage(shown)
          .ifPresent(
              stage ->
                  getChildren()
                      .add(Widgets.row("scope", all, choice("Only " + stage.title(), shown))));
    }
    rebuild.setMnemonicParsing(false);
    rebuild.setWrapText(true);
    rebuild.setMinHeight(USE_PREF_SIZE);
    ScrollPane scrolling = Widgets.scrolling(stages);
    // By itself it would leave no room for lines that wrap.
    scrolling.prefViewportHeightProperty().bind(stages.heightProperty());
    getChildren().addAll(scrolling, rebuild);
    if (unsaved) {
      getChildren()
          .add(
              Widgets.paragraph(
                  "It runs the text in the editor, unsaved changes included.", "muted"));
    }
    scope.selectedToggleProperty().subscribe(() -> rebuild.setSelected(false));
    scope.selectedToggleProperty().subscribe(_ -> describe());
    rebuild.selectedProperty().subscribe(_ -> describe());
  }

  @Nullable String stage() {
    Toggle chosen = scope.getSelectedToggle();
    return chosen == null || ALL.equals(chosen.getUserData())
        ? null
        : (String) chosen.getUserData();
  }

  boolean rebuilds() {
    return rebuild.isSelected();
  }

  private RadioButton choice(String text, String stage) {
    RadioButton choice = new RadioButton(text);
    choice.setMnemonicParsing(false);
    choice.setUserData(stage);
    choice.setToggleGroup(scope);
    return choice;
  }

  private void describe() {
    List<Stage> chosen =
        plan.stages().stream()
            .filter(stage -> stage() == null || stage.name().equals(stage()))
            .toList();
    List<String> rebuilt = new ArrayList<>();
    stages.getChildren().clear();
    for (Stage stage : chosen) {
      Target target = stage.target();
      Source source = stage.source();
      if (target == null || source == null) {
        stages
            .getChildren()
            .add(
                Widgets.paragraph(
                    stage.title() + " names no target. Add materialization.target_path."));
        continue;
      }
      // A stage that reads raw files or keeps history may hold the only copy, so only a run of it
      // alone rebuilds it.
      boolean rebuildable =
          target.strategy() != Target.Strategy.OVERWRITE
              && (stage() != null
                  || plan.stages().size() == 1
                  || (target.strategy() != Target.Strategy.SCD2
                      && !plan.writersOf(source).isEmpty()));
      if (rebuildable) {
        rebuilt.add(stage.title());
      }
      stages.getChildren().add(describe(stage, target, rebuildable && rebuilds()));
    }
    Widgets.show(rebuild, !rebuilt.isEmpty());
    rebuild.setText(
        "Rebuild "
            + (plan.stages().size() == 1 ? "the target" : String.join(" and ", rebuilt))
            + ": drop the stored rows, and write only what the source gives now");
  }

  private Node describe(Stage stage, Target target, boolean rebuilt) {
    Target.Strategy strategy = rebuilt ? Target.Strategy.OVERWRITE : target.strategy();
    String verb =
        switch (strategy) {
          case OVERWRITE -> "Replaces ";
          case APPEND ->
              stage.replaceWhere().isPresent()
                  ? "Replaces the rows that meet replaceWhere in "
                  : "Adds its good rows to ";
          case MERGE -> "Merges its good rows into ";
          case SCD2 -> "Adds new versions of its rows to ";
        };
    VBox lines =
        Widgets.column(
            "stage",
            Widgets.paragraph(verb + shown(target.path())),
            Widgets.paragraph("Quarantine: " + shown(target.quarantine()), "muted"));
    if (stage.loading().incremental() && !rebuilt) {
      lines
          .getChildren()
          .add(Widgets.paragraph("Reads only what is new since its last run.", "muted"));
    }
    if (plan.stages().size() > 1) {
      lines.getChildren().addFirst(Widgets.label(stage.title(), "strong"));
    }
    warnings(stage, strategy)
        .forEach(
            warning ->
                lines.getChildren().add(Tone.WARNING.paint(Widgets.paragraph(warning, "toned"))));
    return lines;
  }

  /** What a run does besides writing its target, and what it leaves in it. */
  private List<String> warnings(Stage stage, Target.Strategy strategy) {
    List<String> warnings = new ArrayList<>();
    if (strategy == Target.Strategy.MERGE) {
      warnings.add(
          "A merge keeps the rows of earlier runs, even those that the contract now rejects.");
    }
    stage
        .script()
        .ifPresent(
            script ->
                warnings.add(
                    "Runs "
                        + script.title()
                        + ", which can do whatever you can do on this computer."));
    Loading.Cleanup cleanup = stage.loading().cleanup();
    if (cleanup != null) {
      Path archive = cleanup.archive();
      warnings.add(
          archive == null
              ? "Deletes the source files once they are loaded."
              : "Moves the loaded source files to " + shown(archive) + ".");
    }
    stage
        .notifications()
        .forEach(
            notification ->
                warnings.add(
                    "May send a message to " + String.join(", ", notification.addresses()) + "."));
    return warnings;
  }

  /** An object by its address, and a file from the contract's folder. */
  private String shown(Path path) {
    String name = Mirror.nameOf(path);
    return path.startsWith(folder) && !name.startsWith(Mirror.SCHEME)
        ? folder.relativize(path).toString()
        : name;
  }
}
