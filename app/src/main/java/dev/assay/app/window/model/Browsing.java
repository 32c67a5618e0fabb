package dev.assay.app.window.model;

import dev.assay.engine.inspect.RowId;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.tally.RuleResult;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.reactfx.EventSource;
import org.reactfx.EventStream;

/** Which rows the user is looking at, which rule, and which one row. */
public final class Browsing {
  private final Document document;
  private final Live live;
  private final ObjectProperty<View> view = new SimpleObjectProperty<>(View.ALL);
  private final ObjectProperty<Optional<String>> rule =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<RowId>> row = new SimpleObjectProperty<>(Optional.empty());
  private final EventSource<RowId> sought = new EventSource<>();
  private final BooleanProperty stopped = new SimpleBooleanProperty();
  private Subset chosen = Subset.Whole.ALL;
  private boolean caretLeads;

  Browsing(Document document, Live live) {
    this.document = document;
    this.live = live;
    document
        .visits()
        .subscribe(
            _ -> {
              live.counted()
                  .get()
                  .flatMap(in -> in.otherStageAt(document.caretIn(in.text())))
                  .filter(_ -> !stopped.get())
                  .ifPresent(live::showStage);
              caretLeads = true;
              followCaret();
            });
    live.counted().subscribe((_, _) -> followCaret());
    live.choices().map(Live.Choices::stage).subscribe((_, _) -> reset());
  }

  public ReadOnlyObjectProperty<View> view() {
    return view;
  }

  /** The rule that the caret is in, or that was last clicked. */
  public ReadOnlyObjectProperty<Optional<String>> rule() {
    return rule;
  }

  /** The row that "Why this row?" is about. It stays when the grid moves on to other rows. */
  public ObjectProperty<Optional<RowId>> row() {
    return row;
  }

  /** Rows that the grid should scroll to. */
  public EventStream<RowId> sought() {
    return sought;
  }

  /** Opens the rows behind a number, so no search or filter may hide any of them. */
  public void open(Subset subset) {
    show(subset);
    view.set(view.get().unfiltered());
  }

  /** Like {@link #open}, but a search and filters stay. */
  public void show(Subset subset) {
    caretLeads = false;
    chosen = subset instanceof Subset.Failing ? Subset.Whole.ALL : subset;
    rule.set(
        subset instanceof Subset.Failing failing ? Optional.of(failing.rule()) : Optional.empty());
    view.set(view.get().of(subset));
  }

  /** Shows a rule's rows, and moves the caret to the rule. */
  public void openRule(String name, Subset.Share share) {
    live.counted()
        .get()
        .ifPresent(
            counted ->
                counted
                    .outcome()
                    .rule(name)
                    .ifPresent(
                        result -> {
                          document.reveal(result.label().span(), counted.text(), false);
                          open(result.failed() > 0 ? new Subset.Failing(name, share) : chosen);
                          rule.set(Optional.of(name));
                        }));
  }

  /** Outside the debugger a search looks through all rows, wherever they ended. */
  public void search(String text) {
    if (!text.isEmpty() && view.get().search().isEmpty() && !stopped.get()) {
      show(Subset.Whole.ALL);
    }
    view.set(view.get().searching(text, false));
  }

  public void change(UnaryOperator<View> how) {
    view.set(how.apply(view.get()));
  }

  /** Selects a row and scrolls to it, among the rows of {@code subset}. */
  public void seek(Subset subset, RowId wanted) {
    row.set(Optional.of(wanted));
    sought.push(wanted);
    open(subset);
  }

  /** While the debugger stands somewhere, it decides what the grid shows. */
  BooleanProperty stopped() {
    return stopped;
  }

  // A rule that no row fails leaves the rows in view, since they are what it is written from.
  private void followCaret() {
    Evaluated counted = live.counted().get().orElse(null);
    if (counted == null || stopped.get()) {
      return;
    }
    if (!caretLeads) {
      if (view.get().subset() instanceof Subset.Failing failing
          && counted.outcome().rule(failing.rule()).isEmpty()) {
        show(chosen);
      }
      return;
    }
    Optional<RuleResult> atCaret =
        counted.rulesAt(document.caretIn(counted.text())).stream()
            .max(Comparator.comparingLong(RuleResult::failed));
    rule.set(atCaret.map(result -> result.label().name()));
    view.set(
        view.get()
            .of(
                atCaret
                    .filter(result -> result.failed() > 0)
                    .<Subset>map(
                        result -> new Subset.Failing(result.label().name(), Subset.Share.ALL))
                    .orElse(chosen)));
  }

  private void reset() {
    row.set(Optional.empty());
    show(Subset.Whole.ALL);
    view.set(View.ALL);
  }
}
