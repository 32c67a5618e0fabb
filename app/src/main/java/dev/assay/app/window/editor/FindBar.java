package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import dev.assay.engine.edit.TextEdit;
import java.util.List;
import java.util.regex.Pattern;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** Find and replace, for plain text. */
final class FindBar extends VBox {
  private final CodeArea area;
  private final Painter painter;
  private final Typing typing;
  private final TextField wanted = Widgets.growing(Widgets.field("Find"));
  private final TextField replacement = Widgets.growing(Widgets.field("Replace with"));
  private final ToggleButton matchCase = Widgets.styled(new ToggleButton("Aa"), "chip");
  private final Label count = Widgets.whole(Widgets.label("", "muted", "match-count"));
  private List<Ink.Stroke> matches = List.of();

  FindBar(CodeArea area, Painter painter, Typing typing) {
    this.area = area;
    this.painter = painter;
    this.typing = typing;
    getStyleClass().add("find-bar");
    Widgets.whole(Widgets.explained(matchCase, "Match letter case"))
        .setAccessibleText("Match letter case");
    getChildren()
        .addAll(
            Widgets.row(
                "find",
                wanted,
                count,
                matchCase,
                Widgets.iconButton(Feather.CHEVRON_UP, "Previous match", this::previous),
                Widgets.iconButton(Feather.CHEVRON_DOWN, "Next match", this::next),
                Widgets.iconButton(Feather.X, "Close", this::close)),
            Widgets.row(
                "replace",
                replacement,
                Widgets.button("Replace", this::replace),
                Widgets.button("Replace all", this::replaceAll)));
    Widgets.show(this, false);
    wanted.textProperty().subscribe(this::searchAnew);
    matchCase.selectedProperty().subscribe(this::searchAnew);
    area.plainTextChanges().subscribe(_ -> search());
    replacement.setOnAction(_ -> replace());
    addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
  }

  void open(boolean replacing) {
    Widgets.show(this, true);
    String selected = area.getSelectedText();
    if (!selected.isEmpty() && !selected.contains("\n")) {
      wanted.setText(selected);
    }
    search();
    TextField first = replacing && !wanted.getText().isEmpty() ? replacement : wanted;
    first.requestFocus();
    first.selectAll();
  }

  void close() {
    Widgets.show(this, false);
    search();
    area.requestFocus();
  }

  private void pressed(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE) {
      close();
      event.consume();
    } else if (event.getCode() == KeyCode.ENTER && wanted.isFocused()) {
      (event.isShiftDown() ? (Runnable) this::previous : (Runnable) this::next).run();
      event.consume();
    }
  }

  private void searchAnew() {
    search();
    selectFrom(area.getSelection().getStart());
  }

  private void search() {
    int flags = matchCase.isSelected() ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    matches =
        !isVisible() || wanted.getText().isEmpty()
            ? List.of()
            : Pattern.compile(wanted.getText(), flags | Pattern.LITERAL)
                .matcher(area.getText())
                .results()
                .map(match -> new Ink.Stroke(match.start(), match.end(), Ink.MATCH))
                .toList();
    painter.mark("matches", matches);
    count.setText(wanted.getText().isEmpty() ? "" : matches.size() + " found");
  }

  private void next() {
    selectFrom(area.getSelection().getEnd());
  }

  private void previous() {
    long before =
        matches.stream().filter(match -> match.start() < area.getSelection().getStart()).count();
    select((int) before - 1);
  }

  private void selectFrom(int offset) {
    select((int) matches.stream().filter(match -> match.start() < offset).count());
  }

  private void select(int number) {
    if (!matches.isEmpty()) {
      int index = Math.floorMod(number, matches.size());
      area.selectRange(matches.get(index).start(), matches.get(index).end());
      area.requestFollowCaret();
      count.setText((index + 1) + " of " + matches.size());
    }
  }

  private void replace() {
    IndexRange range = area.getSelection();
    if (matches.contains(new Ink.Stroke(range.getStart(), range.getEnd(), Ink.MATCH))) {
      typing.apply(new TextEdit(range.getStart(), range.getEnd(), replacement.getText()));
    }
    next();
  }

  private void replaceAll() {
    int replaced = matches.size();
    if (replaced > 0) {
      StringBuilder text = new StringBuilder(area.getText());
      matches
          .reversed()
          .forEach(match -> text.replace(match.start(), match.end(), replacement.getText()));
      typing.apply(TextEdit.between(area.getText(), text.toString()));
      count.setText(replaced + " replaced");
    }
  }
}
