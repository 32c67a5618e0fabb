package dev.assay.app.window.kit;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import javafx.application.Platform;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one card at a time over the window, and keeps the keyboard within it. */
public final class Modal extends StackPane {
  private @Nullable Node returnTo;

  public Modal() {
    getStyleClass().add("modal");
    setVisible(false);
    setOnMousePressed(
        event -> {
          if (equals(event.getTarget())) {
            close();
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            close();
            event.consume();
          }
        });
    // Unconsumed, these would fire the menus' shortcuts behind the card.
    setOnKeyPressed(
        event -> {
          if (event.isShortcutDown() || event.getCode().isFunctionKey()) {
            event.consume();
          }
        });
    focusWithinProperty().subscribe((_, _) -> Platform.runLater(this::keepFocus));
  }

  public void show(Region card, Node focus) {
    if (!isVisible()) {
      returnTo = getScene().getFocusOwner();
    }
    card.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    card.setAccessibleRole(AccessibleRole.DIALOG);
    getChildren().setAll(Widgets.styled(card, "floating"));
    setVisible(true);
    focus.requestFocus();
  }

  /** Asks a question. The first choice is the default, and Cancel is always there. */
  public void ask(String title, Node body, Choice... choices) {
    Button cancel = Widgets.button("Cancel", this::close);
    HBox buttons = Widgets.row("choices", Widgets.spacer(), cancel);
    Button first = cancel;
    for (Choice choice : List.of(choices).reversed()) {
      first = Widgets.button(choice.label(), () -> closeThen(choice.action()));
      buttons.getChildren().add(first);
    }
    first.setDefaultButton(true);
    show(Widgets.column("question", Widgets.paragraph(title, "heading"), body, buttons), first);
  }

  public void tell(String title, String message) {
    Button close = Widgets.button("Close", this::close);
    close.setDefaultButton(true);
    show(
        Widgets.column(
            "question",
            Widgets.paragraph(title, "heading"),
            Widgets.paragraph(message),
            Widgets.row("choices", Widgets.spacer(), close)),
        close);
  }

  public void closeThen(Runnable action) {
    close();
    action.run();
  }

  public void close() {
    setVisible(false);
    getChildren().clear();
    if (returnTo != null) {
      returnTo.requestFocus();
      returnTo = null;
    }
  }

  private void keepFocus() {
    if (isVisible() && !isFocusWithin() && getScene().getWindow().isFocused()) {
      requestFocusTraversal(TraversalDirection.NEXT);
      if (!isFocusWithin()) {
        Node first = lookup(".text-field");
        requireNonNullElse(first == null ? lookup(".button") : first, this).requestFocus();
      }
    }
  }
}
