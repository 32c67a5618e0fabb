package dev.assay.app.window.problems;

import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Severity;
import java.util.Comparator;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Every diagnostic, errors first. Choosing one moves the caret to it. */
public final class ProblemsPane extends ListView<Diagnostic> {
  private final Workspace workspace;

  public ProblemsPane(Workspace workspace) {
    this.workspace = workspace;
    getStyleClass().add("problems-pane");
    setAccessibleText("Problems");
    setPlaceholder(Widgets.label("Nothing is wrong with the contract.", "muted"));
    setCellFactory(_ -> new Entry());
    setOnMouseClicked(_ -> reveal());
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            reveal();
          }
        });
    workspace
        .live()
        .findings()
        .subscribe(
            findings ->
                getItems()
                    .setAll(
                        findings.all().stream()
                            .sorted(Comparator.comparing(Diagnostic::severity))
                            .toList()));
  }

  /** For its tab, with the number of problems. */
  public ObservableValue<String> title() {
    return workspace
        .live()
        .findings()
        .map(
            findings ->
                findings.all().isEmpty() ? "Problems" : "Problems (" + findings.all().size() + ")");
  }

  private void reveal() {
    Diagnostic problem = getSelectionModel().getSelectedItem();
    if (problem != null && problem.file() == null) {
      workspace.document().reveal(problem.span(), workspace.live().findings().get().text(), true);
    }
  }

  private final class Entry extends ListCell<Diagnostic> {
    @Override
    protected void updateItem(@Nullable Diagnostic problem, boolean empty) {
      super.updateItem(problem, empty);
      setPrefWidth(0);
      setGraphic(null);
      if (problem == null) {
        return;
      }
      Tone tone =
          problem.isError()
              ? Tone.DANGER
              : problem.severity() == Severity.WARNING ? Tone.WARNING : Tone.ACCENT;
      Label message = Widgets.paragraph(Words.problem(problem));
      message.setGraphic(tone.icon(problem.isError() ? Feather.X_CIRCLE : Feather.INFO));
      message.prefWidthProperty().bind(ProblemsPane.this.widthProperty().subtract(32));
      VBox lines = Widgets.column("problem", message);
      workspace
          .revising()
          .fixFor(workspace.live().findings().get().text(), problem)
          .ifPresent(fix -> lines.getChildren().add(Widgets.link(fix)));
      setAccessibleText(message.getText());
      setGraphic(lines);
    }

    @Override
    protected double computePrefHeight(double width) {
      Node lines = getGraphic();
      return lines == null
          ? super.computePrefHeight(width)
          : lines.prefHeight(ProblemsPane.this.getWidth() - 32);
    }
  }
}
