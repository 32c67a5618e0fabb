package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Notices;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A tab's notices, one under the other. */
final class NoticeBar extends VBox {
  NoticeBar(Notices notices) {
    Runnable show =
        () ->
            getChildren()
                .setAll(notices.shown().stream().map(notice -> line(notice, notices)).toList());
    notices.shown().subscribe(show);
    show.run();
  }

  private static Node line(Notices.Notice notice, Notices notices) {
    Feather icon =
        switch (notice.tone()) {
          case DANGER, WARNING -> Feather.ALERT_TRIANGLE;
          case SUCCESS -> Feather.CHECK_CIRCLE;
          case ACCENT, NEUTRAL -> Feather.INFO;
        };
    HBox line = Widgets.row("notice", Widgets.icon(icon), Widgets.paragraph(notice.message()));
    Runnable dismiss = () -> notices.withdraw(notice.topic());
    for (Choice choice : notice.choices()) {
      Runnable action =
          () -> {
            dismiss.run();
            choice.action().run();
          };
      line.getChildren().add(Widgets.button(choice.label(), action, "compact"));
    }
    line.getChildren().addAll(Widgets.spacer(), Widgets.iconButton(Feather.X, "Dismiss", dismiss));
    return notice.tone().paint(Widgets.styled(line, "toned"));
  }
}
