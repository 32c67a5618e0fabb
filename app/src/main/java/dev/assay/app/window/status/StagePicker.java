package dev.assay.app.window.status;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** Chooses the stage and the environment to preview. */
public final class StagePicker extends HBox {
  private static final int MOST_CHIPS = 6;

  private final Workspace workspace;
  private final CheckBox onlyNew =
      Widgets.whole(
          Widgets.explained(
              new CheckBox("Only what is new"), "Show just the rows that the next run would read"));

  public StagePicker(Workspace workspace) {
    this.workspace = workspace;
    getStyleClass().add("line");
    setMinWidth(0);
    onlyNew.selectedProperty().bindBidirectional(workspace.live().onlyNew());
    Live live = workspace.live();
    new Coalesced(this::refresh)
        .follow(live.choices(), live.environment(), workspace.document().path());
    workspace
        .actions()
        .on(
            Action.NEXT_STAGE,
            this::next,
            live.choices().map(choices -> choices.stages().size() > 1));
  }

  private void refresh() {
    Live live = workspace.live();
    Live.Choices choices = live.choices().get();
    getChildren().clear();
    if (choices.stages().size() <= 1) {
      Label path = Widgets.label(workspace.document().path().get().toString(), "muted");
      path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      getChildren().add(path);
    } else if (choices.stages().size() <= MOST_CHIPS) {
      getChildren().add(Widgets.whole(Widgets.label("Stage", "muted")));
      choices
          .stages()
          .forEach(
              stage -> getChildren().add(chip(stage.getKey(), stage.getValue(), choices.stage())));
    } else {
      MenuButton stages = menu("Stage: " + choices.stage());
      choices
          .stages()
          .forEach(
              stage ->
                  stages
                      .getItems()
                      .add(Widgets.menuItem(stage.getValue(), () -> show(stage.getKey()))));
    }
    if (choices.incremental() || live.onlyNew().get()) {
      getChildren().add(onlyNew);
    }
    if (!choices.environments().isEmpty() || live.environment().get().isPresent()) {
      MenuButton environments = menu("Environment: " + live.environment().get().orElse("none"));
      environments
          .getItems()
          .add(Widgets.menuItem("none", () -> live.environment().set(Optional.empty())));
      choices
          .environments()
          .forEach(
              name ->
                  environments
                      .getItems()
                      .add(
                          Widgets.menuItem(name, () -> live.environment().set(Optional.of(name)))));
    }
  }

  private MenuButton menu(String text) {
    MenuButton menu = Widgets.whole(new MenuButton(text));
    menu.setMnemonicParsing(false);
    getChildren().add(menu);
    return menu;
  }

  private Node chip(String name, String title, String shown) {
    ToggleButton chip = Widgets.styled(new ToggleButton(title), "chip");
    chip.setMnemonicParsing(false);
    chip.setSelected(name.equals(shown));
    chip.setOnAction(
        _ -> {
          chip.setSelected(true);
          show(name);
          workspace.actions().perform(Action.FOCUS_EDITOR);
        });
    return chip;
  }

  private void next() {
    Live.Choices choices = workspace.live().choices().get();
    List<String> names = choices.stages().stream().map(Map.Entry::getKey).toList();
    show(names.get((names.indexOf(choices.stage()) + 1) % names.size()));
  }

  /** Brings the stage's text into view too. */
  private void show(String name) {
    workspace
        .live()
        .counted()
        .get()
        .ifPresent(
            in ->
                in.snapshot()
                    .plan()
                    .stage(name)
                    .map(stage -> stage.source())
                    .ifPresent(
                        source -> workspace.document().reveal(source.span(), in.text(), false)));
    workspace.live().showStage(name);
  }
}
