package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.edit.Completer;
import dev.assay.engine.edit.Completion;
import dev.assay.engine.edit.Help;
import dev.assay.engine.edit.Lines;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.edit.TextEdit;
import dev.assay.engine.inspect.Advice;
import dev.assay.engine.sql.Column;
import dev.assay.engine.tally.RuleResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;

/** Completion, quick fixes and help. */
final class Assist {
  private final Workspace workspace;
  private final CodeArea area;
  private final Typing typing;
  private final Annotations annotations;
  private final PickList list;
  private final HoverCard card;
  private final Lane completing;
  private final Probe advising;

  Assist(
      Workspace workspace, CodeArea area, Overlay overlay, Typing typing, Annotations annotations) {
    this.workspace = workspace;
    this.area = area;
    this.typing = typing;
    this.annotations = annotations;
    completing = workspace.live().lane();
    advising = workspace.live().probe();
    list = new PickList(overlay);
    card = new HoverCard(area, overlay, this::explanation);
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> dismiss());
    area.addEventFilter(ScrollEvent.SCROLL, _ -> dismiss());
    area.focusedProperty().subscribe((_, _) -> dismiss());
    area.plainTextChanges().subscribe(this::typed);
    Actions actions = workspace.actions();
    actions.on(Action.COMPLETE, () -> inEditor(() -> complete(true)));
    actions.on(Action.QUICK_FIX, () -> inEditor(this::quickFix));
    actions.on(Action.HELP_AT_CARET, () -> inEditor(() -> card.explain(area.getCaretPosition())));
    actions.on(Action.NEXT_PROBLEM, () -> inEditor(this::nextProblem));
  }

  /** Whether the key was meant for the list. */
  boolean handle(KeyEvent event) {
    // The text area would swallow this shortcut as if it were a plain Enter.
    if (Action.QUICK_FIX.shortcut().orElseThrow().match(event)) {
      quickFix();
      return true;
    }
    if (!list.isVisible() && !event.getCode().isModifierKey()) {
      completing.cancel();
    }
    return list.handle(event);
  }

  private void inEditor(Runnable work) {
    area.requestFocus();
    work.run();
  }

  private void dismiss() {
    completing.cancel();
    advising.cancel();
    list.hide();
  }

  private void typed(PlainTextChange change) {
    boolean letter = change.getInserted().matches("[\\p{L}_]");
    boolean refining =
        list.isVisible()
            && change.getInserted().matches("\\d?")
            && change.getRemoved().matches("\\w?");
    if (area.isFocused() && (letter || refining)) {
      advising.cancel();
      // The caret moves on only after this call.
      Platform.runLater(() -> complete(false));
    } else {
      dismiss();
    }
  }

  private void complete(boolean asked) {
    String text = area.getText();
    int caret = area.getCaretPosition();
    Optional<Evaluated> in = workspace.live().bound().get();
    completing.submit(
        _ -> Completer.at(text, caret, in.map(Evaluated::columns).orElse(List.of())),
        offers -> {
          TextEdit word =
              offers.isEmpty() ? TextEdit.insert(caret, "") : offers.getFirst().snippet().edit();
          String typed = text.substring(word.start(), word.end());
          // Enter after a finished word must start a new line.
          boolean finished =
              offers.stream()
                  .anyMatch(
                      offer ->
                          offer.label().equalsIgnoreCase(typed)
                              && !offer.snippet().edit().replacement().contains(":"));
          if (area.getCaretPosition() != caret
              || (!asked && (finished || typed.isEmpty() || word.end() > caret))) {
            list.hide();
          } else {
            list.offer(offers.stream().map(offer -> entry(offer, text)).toList(), word.start());
          }
        },
        _ -> list.hide());
  }

  private PickList.Entry entry(Completion offer, String offeredFor) {
    return new PickList.Entry(
        offer.label(),
        offer.kind(),
        offer.help(),
        () -> {
          // Letters may have been typed since the list was made.
          Snippet snippet = offer.snippet();
          TextEdit edit = snippet.edit();
          int end = edit.end() + area.getLength() - offeredFor.length();
          typing.insert(
              new Snippet(
                  new TextEdit(edit.start(), Math.max(edit.start(), end), edit.replacement()),
                  snippet.blanks()));
          if (edit.replacement().endsWith(" ")
              || edit.replacement().matches("(?s).*(\\[]|\\{name: ,.*)")) {
            complete(true);
          }
        });
  }

  private void quickFix() {
    int caret = area.getCaretPosition();
    String text = area.getText();
    List<PickList.Entry> fixes = new ArrayList<>();
    for (var problem : annotations.problems()) {
      if (Lines.start(text, problem.getKey().start()) == Lines.start(text, caret)) {
        fix(problem.getValue())
            .ifPresent(
                fix ->
                    fixes.add(
                        new PickList.Entry(
                            fix.label(), "fix", problem.getValue().message(), fix.action())));
      }
    }
    Evaluated counted = workspace.live().counted().get().orElse(null);
    if (counted == null) {
      offerFixes(fixes, caret);
      return;
    }
    List<RuleResult> rules = counted.rulesAt(workspace.document().caretIn(counted.text()));
    advising.ask(
        counted,
        in ->
            rules.stream()
                .flatMap(rule -> Advice.forRule(in, rule.label().name(), counted.text()).stream())
                .toList(),
        remedies -> {
          remedies.forEach(
              remedy ->
                  fixes.add(
                      new PickList.Entry(
                          remedy.label(),
                          "fix",
                          "",
                          () -> workspace.revising().edit(counted.text(), remedy.edit()))));
          offerFixes(fixes, caret);
        },
        _ -> offerFixes(fixes, caret));
  }

  private void offerFixes(List<PickList.Entry> fixes, int caret) {
    if (fixes.isEmpty()) {
      card.show(List.of(Widgets.label("There is no quick fix for this line.", "muted")), caret);
    } else {
      list.offer(fixes, caret);
    }
  }

  private void nextProblem() {
    List<Integer> starts =
        annotations.problems().stream().map(problem -> problem.getKey().start()).toList();
    Stream.concat(starts.stream().filter(start -> start > area.getCaretPosition()), starts.stream())
        .findFirst()
        .ifPresent(
            start -> {
              area.moveTo(start);
              area.requestFollowCaret();
              card.explain(start);
            });
  }

  private List<Node> explanation(int offset) {
    List<Node> lines = new ArrayList<>();
    for (var problem : annotations.problems()) {
      if (problem.getKey().start() <= offset && offset <= problem.getKey().end()) {
        lines.add(Widgets.paragraph(problem.getValue().message()));
        fix(problem.getValue())
            .ifPresent(
                fix ->
                    lines.add(
                        Widgets.row(
                            "fix",
                            Widgets.link(fix),
                            Widgets.label(Action.QUICK_FIX.keys(), "muted"))));
      }
    }
    if (lines.isEmpty() && !list.isVisible()) {
      List<Column> columns =
          workspace.live().bound().get().map(Evaluated::columns).orElse(List.of());
      Help.at(area.getText(), offset, columns)
          .ifPresent(
              help -> {
                lines.addAll(
                    List.of(Widgets.label(help.title(), "strong"), Widgets.paragraph(help.text())));
                if (!help.detail().isEmpty()) {
                  lines.add(Widgets.paragraph(help.detail(), "muted"));
                }
              });
    }
    return lines;
  }

  private Optional<Choice> fix(Diagnostic problem) {
    return workspace.revising().fixFor(workspace.live().findings().get().text(), problem);
  }
}
