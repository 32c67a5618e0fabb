package dev.assay.app.window.kit;

import atlantafx.base.controls.CustomTextField;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes the plain controls. None reads an underscore in a user's text as a mnemonic. */
public final class Widgets {
  private Widgets() {}

  public static <T extends Node> T styled(T node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  public static Label label(String text, String... classes) {
    return styled(new Label(text), classes);
  }

  /** A label that takes as many lines as it needs. */
  public static Label paragraph(String text, String... classes) {
    Label label = label(text, classes);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  public static Button button(String text, Runnable action, String... classes) {
    return styled(acting(whole(new Button(text)), action), classes);
  }

  /** A button that shows only an icon; {@code name} is its tooltip and what is read aloud. */
  public static Button iconButton(Feather icon, String name, Runnable action) {
    Button button = button("", action, "flat", "tool");
    button.setGraphic(icon(icon));
    button.setAccessibleText(name);
    return explained(button, name);
  }

  public static Hyperlink link(String text, Runnable action) {
    return acting(new Hyperlink(text), action);
  }

  public static Hyperlink link(Choice choice) {
    return link(choice.label(), choice.action());
  }

  public static MenuItem menuItem(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  public static CustomTextField field(String prompt) {
    CustomTextField field = new CustomTextField();
    field.setPromptText(prompt);
    field.setAccessibleText(prompt);
    return field;
  }

  public static FontIcon icon(Feather icon) {
    return new FontIcon(icon);
  }

  public static <T extends Control> T explained(T control, String help) {
    Tooltip tooltip = new Tooltip(help);
    tooltip.setShowDelay(Duration.millis(400));
    control.setTooltip(tooltip);
    return control;
  }

  public static HBox row(String style, Node... children) {
    return styled(new HBox(children), "line", style);
  }

  public static VBox column(String style, Node... children) {
    return styled(new VBox(children), style);
  }

  public static ScrollPane scrolling(Node content) {
    ScrollPane pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return pane;
  }

  public static Region spacer() {
    return growing(new Region());
  }

  /** Takes the room that its row or column has left. */
  public static <T extends Node> T growing(T node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  /** Keeps its width when its row runs out of room. */
  public static <T extends Region> T whole(T region) {
    region.setMinWidth(Region.USE_PREF_SIZE);
    return region;
  }

  /** A hidden node takes no room. */
  public static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  public static void state(Node node, String name, boolean on) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(name), on);
  }

  public static void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  private static <T extends ButtonBase> T acting(T button, Runnable action) {
    button.setMnemonicParsing(false);
    button.setOnAction(_ -> action.run());
    return button;
  }
}
