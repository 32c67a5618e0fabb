package dev.assay.app.window.model;

import dev.assay.engine.edit.Lines;
import dev.assay.engine.edit.TextEdit;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Story;
import dev.assay.engine.inspect.Subset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Stands at one point of the flow. Every point's rows are known at once, so a step back costs no
 * more than a step forward.
 */
public final class Debugger {
  /** Where the debugger stands, among the points of {@code in}. */
  public record Position(Evaluated in, int index) {
    public Point point() {
      return in.points().get(index);
    }
  }

  private final Document document;
  private final Live live;
  private final Browsing browsing;
  private final ObjectProperty<Optional<Position>> position =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<List<Integer>> breakpoints = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<Story>> followed =
      new SimpleObjectProperty<>(Optional.empty());

  Debugger(Document document, Live live, Browsing browsing, Actions actions) {
    this.document = document;
    this.live = live;
    this.browsing = browsing;
    document.text().subscribe(this::moveBreakpoints);
    live.counted().subscribe((_, counted) -> counted.ifPresentOrElse(this::keepPlace, this::stop));
    browsing.stopped().bind(position.map(Optional::isPresent));
    ObservableValue<Boolean> ready = live.counted().map(Optional::isPresent);
    actions.on(Action.DEBUG, this::resume, ready);
    actions.on(Action.STEP_FORWARD, () -> goTo(index() + 1), canStep(1));
    actions.on(Action.STEP_BACK, () -> goTo(index() - 1), canStep(-1));
    actions.on(
        Action.RUN_TO_CARET,
        () -> atOffset(document.caret().get()).ifPresent(point -> goTo(point.id())),
        ready);
    actions.on(Action.STOP_DEBUGGING, this::stop, browsing.stopped());
    actions.on(Action.TOGGLE_BREAKPOINT, () -> toggleBreakpoint(document.caret().get()), ready);
  }

  public ReadOnlyObjectProperty<Optional<Position>> position() {
    return position;
  }

  /** Offsets in the present text. A breakpoint holds for whatever starts on its line. */
  public ReadOnlyObjectProperty<List<Integer>> breakpoints() {
    return breakpoints;
  }

  /** The row that the grid keeps in view from stop to stop. */
  public ReadOnlyObjectProperty<Optional<Story>> followed() {
    return followed;
  }

  public boolean hasBreakpoint(Evaluated in, Point point) {
    return !breakpoints.get().isEmpty()
        && in.isWritten(point)
        && breakpoints.get().stream().anyMatch(onLineOf(startOf(in, point)));
  }

  public void toggleBreakpoint(int offset) {
    int at =
        live.counted()
            .get()
            .flatMap(in -> atOffset(offset).map(point -> startOf(in, point)))
            .orElse(-1);
    List<Integer> others =
        breakpoints.get().stream()
            .filter(onLineOf(offset).or(onLineOf(at < 0 ? offset : at)).negate())
            .toList();
    boolean adding = at >= 0 && others.size() == breakpoints.get().size();
    breakpoints.set(adding ? Stream.concat(others.stream(), Stream.of(at)).toList() : others);
  }

  public void goTo(Point.Id id) {
    live.counted()
        .get()
        .map(in -> indexOf(in, id))
        .filter(index -> index >= 0)
        .ifPresent(this::goTo);
  }

  /** Starts at the source, with the row in view. */
  public void follow(Story story) {
    followed.set(Optional.of(story));
    goTo(position.get().map(Position::index).orElse(0));
  }

  /** Takes the followed row's story anew after an edit, or ends following for another row. */
  public void retold(Story story) {
    followed.set(
        followed
            .get()
            .filter(
                old ->
                    old.chapters().stream().anyMatch(chapter -> chapter.row().equals(story.row())))
            .map(_ -> story));
  }

  public void stop() {
    if (position.get().isPresent()) {
      position.set(Optional.empty());
      followed.set(Optional.empty());
      browsing.change(view -> view.watching(""));
      browsing.show(Subset.Whole.ALL);
    }
  }

  /**
   * Goes on to the next breakpoint. Without one it starts at the source, and ends past the last.
   */
  private void resume() {
    Evaluated in = live.counted().get().orElseThrow();
    OptionalInt next =
        IntStream.range(index() + 1, in.points().size())
            .filter(i -> hasBreakpoint(in, in.points().get(i)))
            .findFirst();
    if (next.isPresent() || index() < 0) {
      goTo(next.orElse(0));
    } else {
      stop();
    }
  }

  private void goTo(int index) {
    Position next = new Position(live.counted().get().orElseThrow(), index);
    position.set(Optional.of(next));
    Point point = next.point();
    if (next.in().isWritten(point)) {
      document.reveal(point.span(), next.in().text(), false);
    }
    Optional<Story.Chapter> chapter =
        followed.get().stream()
            .flatMap(story -> story.chapters().stream())
            .filter(each -> each.point().equals(point.id()))
            .findFirst();
    boolean removed =
        !point.isRule() && chapter.filter(each -> each.leaves() != Fate.ONWARD).isPresent();
    Subset here = new Subset.At(point.id(), removed ? Subset.Part.REMOVED : Subset.Part.STANDING);
    chapter.ifPresentOrElse(each -> browsing.seek(here, each.row()), () -> browsing.show(here));
  }

  // By name, and where an edit has changed the name, by position.
  private void keepPlace(Evaluated in) {
    position
        .get()
        .ifPresent(
            old -> {
              int named = indexOf(in, old.point().id());
              Position next =
                  new Position(
                      in, named >= 0 ? named : Math.min(old.index(), in.points().size() - 1));
              position.set(Optional.of(next));
              if (browsing.view().get().subset() instanceof Subset.At at
                  && at.point().equals(old.point().id())) {
                browsing.show(new Subset.At(next.point().id(), at.part()));
              }
            });
  }

  private void moveBreakpoints(String before, String after) {
    if (!breakpoints.get().isEmpty()) {
      TextEdit edit = TextEdit.between(before, after);
      breakpoints.set(
          breakpoints.get().stream()
              .filter(at -> !isDeleted(before, at, edit))
              .map(edit::moved)
              .toList());
    }
  }

  private static boolean isDeleted(String text, int offset, TextEdit edit) {
    return edit.replacement().isEmpty()
        && edit.start() <= offset
        && edit.end() > Lines.end(text, offset);
  }

  private ObservableValue<Boolean> canStep(int step) {
    return Bindings.createBooleanBinding(
        () ->
            live.counted()
                .get()
                .filter(in -> index() + step >= 0 && index() + step < in.points().size())
                .isPresent(),
        position,
        live.counted());
  }

  private int index() {
    return position.get().map(Position::index).orElse(-1);
  }

  private static int indexOf(Evaluated in, Point.Id id) {
    return in.points().stream().map(Point::id).toList().indexOf(id);
  }

  private Optional<Point> atOffset(int offset) {
    return live.counted()
        .get()
        .flatMap(
            in -> in.pointAt(TextEdit.between(document.text().get(), in.text()).moved(offset)));
  }

  private int startOf(Evaluated in, Point point) {
    return document.since(in.text()).moved(point.span().start());
  }

  private Predicate<Integer> onLineOf(int offset) {
    String text = document.text().get();
    return other -> Lines.start(text, other) == Lines.start(text, offset);
  }
}
