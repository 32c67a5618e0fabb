package dev.assay.app.window.kit;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Panes that share one place, each under a tab. */
public final class Dock extends VBox {
  private final HBox tabs = Widgets.row("dock-tabs");
  private final ToggleGroup group = new ToggleGroup();
  private final StackPane body = Widgets.growing(new StackPane());
  private final Map<Node, ToggleButton> panes = new HashMap<>();

  public Dock() {
    getStyleClass().add("dock");
    body.setMinSize(0, 0);
    body.setAlignment(Pos.TOP_LEFT);
    tabs.setMinWidth(0);
    getChildren().addAll(tabs, body);
  }

  /** Gives the pane's tab, whose text may change. */
  public ToggleButton add(String title, Node pane) {
    ToggleButton tab = Widgets.whole(Widgets.styled(new ToggleButton(title), "dock-tab"));
    tab.setToggleGroup(group);
    tab.setOnAction(_ -> show(pane));
    tabs.getChildren().add(tab);
    panes.put(pane, tab);
    if (panes.size() == 1) {
      show(pane);
    }
    return tab;
  }

  /** Puts a control at the far end of the tabs. */
  public void addTool(Node tool) {
    tabs.getChildren().addAll(Widgets.spacer(), tool);
  }

  /** Only the pane on show is in the scene, so the others can skip their work. */
  public void show(Node pane) {
    group.selectToggle(panes.get(pane));
    if (!body.getChildren().contains(pane)) {
      body.getChildren().setAll(pane);
    }
  }

  /** Shows the pane and puts the keyboard on its tab, from where Tab leads into it. */
  public void focus(Node pane) {
    show(pane);
    requireNonNull(panes.get(pane)).requestFocus();
  }
}
