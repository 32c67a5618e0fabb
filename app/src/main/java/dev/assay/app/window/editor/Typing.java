package dev.assay.app.window.editor;

import dev.assay.engine.edit.Lines;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.edit.TextEdit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.scene.control.IndexRange;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;

/** The keys that YAML needs to work differently: Enter, Tab, Backspace and Home. */
final class Typing {
  private final CodeArea area;
  private final Deque<Snippet.Blank> blanks = new ArrayDeque<>();

  Typing(CodeArea area) {
    this.area = area;
    area.plainTextChanges().subscribe(this::moveBlanks);
    area.addEventHandler(MouseEvent.MOUSE_PRESSED, _ -> blanks.clear());
  }

  /** Makes an edit that is undone on its own, and leaves the caret with the text that it was in. */
  void apply(TextEdit edit) {
    int anchor = edit.moved(area.getAnchor());
    int caret = edit.moved(area.getCaretPosition());
    area.getUndoManager().preventMerge();
    area.replaceText(edit.start(), edit.end(), edit.replacement());
    area.getUndoManager().preventMerge();
    area.selectRange(anchor, caret);
  }

  /** Selects the snippet's first blank; Tab then leads to the others. */
  void insert(Snippet snippet) {
    TextEdit edit = snippet.edit();
    apply(edit);
    area.moveTo(edit.start() + edit.replacement().length());
    if (!snippet.blanks().isEmpty()) {
      blanks.clear();
      blanks.addAll(snippet.blanks());
      nextBlank();
    }
    area.requestFollowCaret();
  }

  void toggleComment() {
    IndexRange range = area.getSelection();
    changeLines(Lines.toggleComment(area.getText(), range.getStart(), range.getEnd()));
  }

  /** Whether the key was one of ours. */
  boolean handle(KeyEvent event) {
    if (event.isControlDown() || event.isMetaDown() || event.isAltDown()) {
      return false;
    }
    switch (event.getCode()) {
      case ENTER -> {
        blanks.clear();
        area.replaceSelection(Lines.lineBreak(area.getText(), area.getSelection().getStart()));
      }
      case TAB -> tab(event.isShiftDown());
      case HOME -> home(event.isShiftDown());
      case BACK_SPACE -> {
        return backOneLevel();
      }
      case ESCAPE, UP, DOWN -> {
        blanks.clear();
        return false;
      }
      default -> {
        return false;
      }
    }
    area.requestFollowCaret();
    return true;
  }

  private void tab(boolean back) {
    IndexRange range = area.getSelection();
    if (back) {
      changeLines(Lines.outdent(area.getText(), range.getStart(), range.getEnd()));
    } else if (!blanks.isEmpty()) {
      nextBlank();
    } else if (range.getLength() > 0) {
      changeLines(Lines.indent(area.getText(), range.getStart(), range.getEnd()));
    } else {
      area.replaceSelection("  ");
    }
  }

  private void changeLines(TextEdit edit) {
    String text = area.getText();
    if (area.getSelection().getLength() == 0) {
      apply(TextEdit.between(text, edit.applyTo(text)));
    } else {
      apply(edit);
      area.selectRange(edit.start(), edit.start() + edit.replacement().length());
    }
  }

  private void home(boolean select) {
    String line = area.getText(area.getCurrentParagraph());
    int depth = line.length() - line.stripLeading().length();
    int caret = area.getCaretPosition();
    int target = caret - area.getCaretColumn() + (area.getCaretColumn() == depth ? 0 : depth);
    area.selectRange(select ? area.getAnchor() : target, target);
  }

  private boolean backOneLevel() {
    int caret = area.getCaretPosition();
    int column = area.getCaretColumn();
    if (column == 0
        || column % 2 != 0
        || area.getSelection().getLength() > 0
        || !area.getText(caret - column, caret).isBlank()) {
      return false;
    }
    area.deleteText(caret - 2, caret);
    return true;
  }

  private void nextBlank() {
    Snippet.Blank blank = blanks.removeFirst();
    area.selectRange(blank.start(), blank.end());
  }

  private void moveBlanks(PlainTextChange change) {
    TextEdit edit =
        new TextEdit(change.getPosition(), change.getRemovalEnd(), change.getInserted());
    List<Snippet.Blank> moved =
        blanks.stream()
            .filter(blank -> blank.start() >= edit.end())
            .map(blank -> new Snippet.Blank(edit.moved(blank.start()), edit.moved(blank.end())))
            .toList();
    blanks.clear();
    blanks.addAll(moved);
  }
}
