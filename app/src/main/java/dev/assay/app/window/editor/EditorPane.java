package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Document;
import dev.assay.app.window.model.Workspace;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** The contract's editor. */
public final class EditorPane extends VBox implements AutoCloseable {
  private final CodeArea area;
  private final Typing typing;
  private final FindBar find;

  public EditorPane(Workspace workspace) {
    Document document = workspace.document();
    area = new CodeArea(document.text().get());
    area.setAccessibleText("Contract");
    Painter painter = new Painter(area);
    typing = new Typing(area);
    find = new FindBar(area, painter, typing);
    area.setParagraphGraphicFactory(new Gutter(area, _ -> {}));
    getStyleClass().add("editor");
    getChildren().addAll(find, Widgets.growing(new VirtualizedScrollPane<>(area)));
    area.plainTextChanges().subscribe(_ -> document.typed(area.getText()));
    document.edits().subscribe(typing::apply);
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (typing.handle(event)) {
            event.consume();
          }
        });
    Actions actions = workspace.actions();
    actions.on(Action.FOCUS_EDITOR, area::requestFocus);
    actions.on(Action.UNDO, area::undo);
    actions.on(Action.REDO, area::redo);
    actions.on(Action.FIND, () -> find.open(false));
    actions.on(Action.REPLACE, () -> find.open(true));
    actions.on(Action.TOGGLE_COMMENT, typing::toggleComment);
  }

  @Override
  public void close() {
    area.dispose();
  }
}
