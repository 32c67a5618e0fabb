package dev.assay.app.window.why;

import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Values;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Clause;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Story;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.intake.Origin;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What happened to the row at one point. */
final class ChapterView extends VBox {
  private static final int MOST_CHANGES = 12;
  private static final int ONE_LINE = 34;

  ChapterView(Story.Chapter chapter, Workspace workspace) {
    getStyleClass().add("chapter");
    getChildren().addAll(head(chapter, workspace), body(chapter));
  }

  private static Node head(Story.Chapter chapter, Workspace workspace) {
    boolean failed = chapter.verdicts().stream().anyMatch(Story.Verdict::failed);
    boolean leaves = chapter.leaves() != Fate.ONWARD;
    Tone tone =
        leaves
            ? Words.tone(chapter.leaves())
            : failed ? Tone.WARNING : chapter.note().isEmpty() ? Tone.SUCCESS : Tone.NEUTRAL;
    Feather sign =
        tone == Tone.DANGER
            ? Feather.X
            : leaves
                ? Feather.MINUS
                : failed
                    ? Feather.ALERT_TRIANGLE
                    : tone == Tone.SUCCESS ? Feather.CHECK : Feather.CIRCLE;
    Hyperlink title =
        Widgets.styled(
            Widgets.link(chapter.point().title(), () -> workspace.debugger().goTo(chapter.point())),
            "strong",
            "point");
    FlowPane head =
        Widgets.styled(
            new FlowPane(tone.icon(sign), Widgets.explained(title, "Debug at this point")), "head");
    if (!chapter.rivals().isEmpty()) {
      head.getChildren().add(new Label(leaves ? "dropped it for" : "kept it over"));
      chapter.rivals().forEach(rival -> head.getChildren().add(rival(rival, workspace)));
    } else if (chapter.leaves() == Fate.FILTERED || (failed && !leaves)) {
      head.getChildren().add(new Label(leaves ? "removed it" : "warns, and keeps it"));
    }
    return head;
  }

  private static Node body(Story.Chapter chapter) {
    VBox body = Widgets.column("body");
    chapter.changes().stream()
        .limit(MOST_CHANGES)
        .forEach(change -> body.getChildren().add(change(change)));
    if (chapter.changes().size() > MOST_CHANGES) {
      body.getChildren()
          .add(
              Widgets.label("and " + (chapter.changes().size() - MOST_CHANGES) + " more", "muted"));
    }
    for (Story.Verdict verdict : chapter.verdicts()) {
      if (!verdict.label().name().equals(chapter.point().title())) {
        body.getChildren().add(Widgets.label("Fails " + verdict.label().name(), "strong"));
      }
      Optional.ofNullable(verdict.clause())
          .ifPresent(clause -> body.getChildren().add(clause(clause)));
      say(body, verdict.reason());
    }
    say(body, chapter.note());
    return body;
  }

  private static void say(VBox body, String text) {
    if (!text.isEmpty()) {
      body.getChildren().add(Widgets.paragraph(text, "muted"));
    }
  }

  private static Node rival(Story.Rival rival, Workspace workspace) {
    Origin origin = rival.origin();
    Hyperlink link =
        Widgets.link(
            origin == null ? "another row" : Words.line(origin),
            () -> workspace.browsing().seek(Subset.Whole.ALL, rival.row()));
    return Widgets.explained(link, Words.place(origin));
  }

  private static Node change(Story.Change change) {
    String before = change.added() ? " = " : ": " + Values.quoted(change.before()) + " → ";
    return Widgets.paragraph(change.column() + before + Values.quoted(change.after()), "muted");
  }

  private static Node clause(Clause clause) {
    VBox view = Widgets.column("clause");
    Tone tone = clause.truth() == Clause.Truth.TRUE ? Tone.SUCCESS : Tone.DANGER;
    Label truth = Widgets.whole(tone.badge(clause.truth().name().toLowerCase(Locale.ROOT)));

    String text =
        clause.parts().isEmpty()
            ? withValues(clause)
            : clause.operator().equals("OR") ? "Either (OR)" : "Each (AND)";
    view.getChildren()
        .add(
            Widgets.row(
                "verdict",
                Widgets.paragraph(text, clause.parts().isEmpty() ? "code" : "muted"),
                Widgets.spacer(),
                truth));
    clause.parts().forEach(part -> view.getChildren().add(Widgets.styled(clause(part), "part")));
    return view;
  }

  /** As written and with the row's values, or only the latter where it is long. */
  private static String withValues(Clause clause) {
    if (clause.filled().equals(clause.sql()) || clause.sql().length() > ONE_LINE) {
      return clause.filled();
    }
    return clause.sql()
        + (clause.sql().length() + clause.filled().length() > ONE_LINE ? "\n" : " ")
        + "→\u00a0"
        + clause.filled();
  }
}
