package dev.assay.app.window.why;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Debugger;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.RowId;
import dev.assay.engine.inspect.Stories;
import dev.assay.engine.inspect.Story;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** Where the selected row came from, what changed it, and what stopped it. */
public final class WhyPane extends VBox {
  private static final int MOST_CHAPTERS = 40;

  private final Workspace workspace;
  private final Probe probe;
  private final VBox page = Widgets.column("story");
  private final ScrollPane scroller = Widgets.growing(Widgets.scrolling(page));
  private final Hyperlink follow =
      Widgets.styled(new Hyperlink("Follow through the steps"), "follow");
  private List<Object> drawn = List.of();
  private Optional<RowId> told = Optional.empty();
  private Optional<Point.Id> toldAt = Optional.empty();

  public WhyPane(Workspace workspace) {
    this.workspace = workspace;
    probe = workspace.live().probe();
    getStyleClass().add("why-pane");
    scroller.setFocusTraversable(true);
    scroller.setAccessibleText("Why this row?");
    getChildren().add(scroller);
    Live live = workspace.live();

    new Coalesced(this::refresh)
        .follow(
            workspace.browsing().row(),
            live.counted(),
            live.freshness(),
            workspace.debugger().position());
  }

  /** For the pane's title bar, where a long story cannot push it out of view. */
  public Node followLink() {
    return follow;
  }

  private void refresh() {
    probe.cancel();
    Optional<RowId> row = workspace.browsing().row().get();
    Evaluated in = workspace.live().counted().get().orElse(null);
    if (in == null || row.isEmpty()) {
      say("Select a row to see where it came from, what changed it and what stopped it.");
      return;
    }
    Optional<Point.Id> here =
        workspace.debugger().position().get().map(position -> position.point().id());
    Function<Inspection, Optional<Story>> question =
        inspection -> Stories.tell(inspection, row.get(), here.orElse(null));
    Consumer<Optional<Story>> answered =
        story ->
            story.ifPresentOrElse(
                known -> show(known, here, in),
                () -> say("That row is no longer in the source. Select another."));
    boolean typing = workspace.live().freshness().get() == Live.Freshness.UPDATING;
    if (!row.equals(told) || !here.equals(toldAt)) {
      probe.ask(in, question, answered, this::say);
    } else {
      Widgets.state(this, "unsettled", true);
      if (!typing) {
        probe.askWhenIdle(in, question, answered, this::say);
      }
    }
  }

  private void say(String text) {
    drawn = List.of();
    follow.setVisible(false);
    told = Optional.empty();
    page.getChildren().setAll(Widgets.paragraph(text, "muted"));
  }

  private void show(Story story, Optional<Point.Id> here, Evaluated in) {
    if (!told.equals(Optional.of(story.row()))) {
      scroller.setVvalue(0);
    }
    told = Optional.of(story.row());
    toldAt = here;
    Widgets.state(this, "unsettled", workspace.live().exact().isEmpty());
    Debugger debugger = workspace.debugger();
    debugger.retold(story);
    // Building the same story again would swallow a click that is under way.
    List<Object> drawing = List.of(story, here, debugger.followed().get().isPresent());
    if (drawing.equals(drawn)) {
      return;
    }
    drawn = drawing;
    follow.setVisible(debugger.followed().get().isEmpty() && story.fate() != Fate.MALFORMED);
    follow.setOnAction(_ -> follow(story));
    page.getChildren().setAll(parts(story, here, in));
  }

  private List<Node> parts(Story story, Optional<Point.Id> here, Evaluated in) {
    Label fate = Widgets.whole(Words.tone(story.fate()).badge(Words.fate(story.fate())));
    List<Node> parts =
        new ArrayList<>(
            List.of(
                Widgets.row(
                    "origin",
                    Widgets.paragraph(Words.place(story.origin())),
                    Widgets.spacer(),
                    fate)));
    // In the debugger, the point that it stands at comes first and the later ones are yet to
    // happen.
    List<Story.Chapter> chapters = here.map(id -> upTo(story, id, in)).orElse(story.chapters());
    for (Story.Chapter chapter : chapters) {
      boolean current = here.filter(chapter.point()::equals).isPresent();
      if ((current || chapter.isEventful()) && parts.size() < MOST_CHAPTERS) {
        parts.add(new ChapterView(chapter, workspace));
        Widgets.state(parts.getLast(), "current", current);
      }
    }
    if (story.fate() == Fate.GOOD
        && here.isEmpty()
        && chapters.stream()
            .flatMap(chapter -> chapter.verdicts().stream())
            .noneMatch(Story.Verdict::failed)) {
      parts.add(Widgets.paragraph("No rule stops it.", "muted"));
    }
    return parts;
  }

  private void follow(Story story) {
    toldAt = Optional.empty();
    workspace.debugger().follow(story);
    refresh();
  }

  private static List<Story.Chapter> upTo(Story story, Point.Id here, Evaluated in) {
    List<Point.Id> order = in.points().stream().map(Point::id).toList();
    Set<Point.Id> passed = Set.copyOf(order.subList(0, order.indexOf(here) + 1));
    return story.chapters().stream()
        .filter(chapter -> passed.contains(chapter.point()))
        .toList()
        .reversed();
  }
}
