package dev.assay.app.window.model;

import static java.util.Objects.requireNonNull;

import dev.assay.app.window.kit.Choice;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.edit.TextEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.reactfx.EventSource;
import org.reactfx.EventStream;

/** A contract's text. The editor holds the undo history, so every change goes through it. */
public final class Document {
  /** A place to bring into view and put the caret at; {@code focus} moves the keyboard too. */
  public record Reveal(int offset, boolean focus) {}

  private final ObjectProperty<Path> path = new SimpleObjectProperty<>();
  private final StringProperty text = new SimpleStringProperty();
  private final ObjectProperty<Optional<String>> saved = new SimpleObjectProperty<>();
  private final BooleanBinding dirty =
      Bindings.createBooleanBinding(
          () -> !saved.get().equals(Optional.of(text.get())), text, saved);
  private final IntegerProperty caret = new SimpleIntegerProperty();
  private final EventSource<Snippet> edits = new EventSource<>();
  private final EventSource<Integer> visits = new EventSource<>();
  private final EventSource<Reveal> reveals = new EventSource<>();

  Document(Path file, String content, boolean onDisk) {
    path.set(file);
    text.set(content);
    saved.set(onDisk ? Optional.of(content) : Optional.empty());
  }

  public ReadOnlyObjectProperty<Path> path() {
    return path;
  }

  public String name() {
    return String.valueOf(path.get().getFileName());
  }

  public Path folder() {
    return requireNonNull(path.get().getParent());
  }

  public ReadOnlyStringProperty text() {
    return text;
  }

  /** The text on disk, if there is any. */
  public ReadOnlyObjectProperty<Optional<String>> saved() {
    return saved;
  }

  public ObservableValue<Boolean> dirty() {
    return dirty;
  }

  /** The editor keeps it up to date. */
  public IntegerProperty caret() {
    return caret;
  }

  /** Fires when the user moves the caret or types, and not when the window moves it for them. */
  public EventSource<Integer> visits() {
    return visits;
  }

  /** Makes one undoable change. */
  public void apply(TextEdit edit) {
    apply(new Snippet(edit, List.of()));
  }

  public void apply(Snippet snippet) {
    edits.push(snippet);
  }

  /** Carries offsets in an earlier state of the text over to the present one. */
  public TextEdit since(String earlier) {
    return TextEdit.between(earlier, text.get());
  }

  /** Where the caret would stand in an earlier state of the text. */
  public int caretIn(String earlier) {
    return TextEdit.between(text.get(), earlier).moved(caret.get());
  }

  public void replaceAll(String content) {
    apply(TextEdit.between(text.get(), content));
  }

  /** {@code span} lies in the text {@code earlier}. */
  public void reveal(Span span, String earlier, boolean focus) {
    reveals.push(new Reveal(since(earlier).moved(span.start()), focus));
  }

  /** The way to a problem of the text {@code earlier}, if it has a place in the contract. */
  public Optional<Choice> goTo(Diagnostic problem, String earlier) {
    Span span = problem.span();
    return problem.file() != null || span.equals(Span.NONE)
        ? Optional.empty()
        : Optional.of(new Choice("Go to line " + span.line(), () -> reveal(span, earlier, true)));
  }

  public EventStream<Snippet> edits() {
    return edits;
  }

  public EventStream<Reveal> reveals() {
    return reveals;
  }

  /** The editor reports each change here. */
  public void typed(String content) {
    text.set(content);
  }

  void stored(Path file, Optional<String> content) {
    path.set(file);
    saved.set(content);
  }
}
