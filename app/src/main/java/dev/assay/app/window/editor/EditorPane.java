package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Document;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.edit.Snippet;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional;

/** The contract's editor. */
public final class EditorPane extends VBox implements AutoCloseable {
  private static final int CONTEXT_LINES = 4;

  private final Document document;
  private final CodeArea area;
  private final Typing typing;
  private final Coalesced visit;
  private boolean steered;

  public EditorPane(Workspace workspace) {
    document = workspace.document();
    area = new CodeArea(document.text().get());
    area.setAccessibleText("Contract");
    area.setWrapText(true);
    area.moveTo(0);
    area.showParagraphAtTop(0);
    visit = new Coalesced(() -> document.visits().push(area.getCaretPosition()));
    area.plainTextChanges().subscribe(_ -> document.typed(area.getText()));
    Painter painter = new Painter(area);
    typing = new Typing(area);
    Gutter gutter =
        new Gutter(
            area, line -> workspace.debugger().toggleBreakpoint(area.getAbsolutePosition(line, 0)));
    area.setParagraphGraphicFactory(gutter);
    Overlay overlay = new Overlay(area);
    Assist assist =
        new Assist(
            workspace, area, overlay, typing, new Annotations(workspace, area, painter, gutter));
    FindBar find = new FindBar(area, painter, typing);
    getStyleClass().add("editor");
    getChildren()
        .addAll(find, Widgets.growing(new StackPane(new VirtualizedScrollPane<>(area), overlay)));
    area.caretPositionProperty().addListener((_, _, caret) -> caretMoved(caret));
    area.addEventHandler(MouseEvent.MOUSE_CLICKED, _ -> visit.ask());
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (assist.handle(event) || typing.handle(event)) {
            event.consume();
          }
        });
    document.edits().subscribe(this::apply);
    document.reveals().subscribe(this::reveal);
    area.setContextMenu(menu(workspace));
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

  private ContextMenu menu(Workspace workspace) {
    ContextMenu menu =
        new ContextMenu(
            Widgets.menuItem("Cut", area::cut),
            Widgets.menuItem("Copy", area::copy),
            Widgets.menuItem("Paste", area::paste),
            new SeparatorMenuItem());
    Stream.of(
            Action.QUICK_FIX,
            Action.COMPLETE,
            Action.TOGGLE_COMMENT,
            Action.TOGGLE_BREAKPOINT,
            Action.RUN_TO_CARET)
        .map(action -> Widgets.menuItem(action.hint(), workspace.performing(action)))
        .forEach(menu.getItems()::add);
    return menu;
  }

  private void caretMoved(int caret) {
    document.caret().set(caret);
    if (!steered) {
      visit.ask();
    }
  }

  private void apply(Snippet snippet) {
    if (snippet.blanks().isEmpty()) {
      steered = true;
      typing.apply(snippet.edit());
      steered = false;
      bringIntoView(snippet.edit().start());
    } else {
      area.requestFocus();
      typing.insert(snippet);
    }
  }

  private void reveal(Document.Reveal place) {
    int offset = Math.min(place.offset(), area.getLength());
    steered = !place.focus();
    area.moveTo(offset);
    steered = false;
    bringIntoView(offset);
    if (place.focus()) {
      area.requestFocus();
    }
  }

  private void bringIntoView(int offset) {
    int line = area.offsetToPosition(offset, TwoDimensional.Bias.Forward).getMajor();
    int last = area.getParagraphs().size() - 1;
    area.showParagraphInViewport(Math.min(last, line + CONTEXT_LINES));
    area.layout();
    area.showParagraphInViewport(Math.max(0, line - CONTEXT_LINES));
  }
}
