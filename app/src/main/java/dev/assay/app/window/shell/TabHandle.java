package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Document;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** A contract's tab: its name, whether it has unsaved changes, and a way to close it. */
final class TabHandle extends HBox {
  TabHandle(Document document, Runnable select, Runnable close) {
    getStyleClass().addAll("line", "tab-handle");
    Label name = Widgets.explained(new Label(), "");
    name.textProperty().bind(document.path().map(_ -> document.name()));
    name.getTooltip().textProperty().bind(document.path().map(Path::toString));
    Label unsaved = Widgets.whole(Widgets.label("•", "unsaved"));
    unsaved.setAccessibleText("Not saved");
    unsaved.visibleProperty().bind(document.dirty());
    Button closer = Widgets.iconButton(Feather.X, Action.CLOSE_TAB.hint(), close);
    closer.setFocusTraversable(false);
    getChildren().addAll(name, unsaved, closer);
    setOnMouseClicked(event -> (event.getButton() == MouseButton.MIDDLE ? close : select).run());
  }
}
