package dev.assay.app.window.model;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Tone;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.edit.TextEdit;
import dev.assay.engine.inspect.Advice;
import dev.assay.engine.intake.Detection;
import dev.assay.engine.intake.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes the window's changes to the contract, each as one edit that can be undone. */
public final class Revising {
  private static final String TOPIC = "edit";

  private final Document document;
  private final Live live;
  private final Notices notices;
  private final Lane lane;
  private final Probe guessing;

  Revising(Document document, Live live, Notices notices, Actions actions) {
    this.document = document;
    this.live = live;
    this.notices = notices;
    lane = live.lane();
    guessing = live.probe();
    actions.on(
        Action.ADD_RULE,
        () -> addRule(live.counted().get().orElseThrow().columns().getFirst().name()),
        live.counted()
            .map(
                counted ->
                    counted.filter(in -> !in.flow().source().columns().isEmpty()).isPresent()));
    actions.on(
        Action.DECLARE_TYPES,
        () -> declareTypes(_ -> true),
        live.counted().map(Optional::isPresent));
    actions.on(
        Action.PIN_DETECTED,
        this::pin,
        live.counted().map(counted -> !counted.map(Revising::unpinned).orElse(Map.of()).isEmpty()));
  }

  /** What was detected about the files that the stage itself reads. */
  public static List<Detection> detections(Evaluated in) {
    return in.flow().reads().stream().flatMap(read -> read.batch().detections().stream()).toList();
  }

  public void edit(Function<Edits, Snippet> change) {
    edit(document.text().get(), change);
  }

  /** For a change whose spans lie in an earlier state of the text. */
  public void edit(String earlier, Function<Edits, Snippet> change) {
    String stage = live.choices().get().stage();
    lane.submit(
        _ -> change.apply(new Edits(earlier, stage)),
        snippet -> apply(earlier, snippet),
        this::refuse);
  }

  /** The fix that a diagnostic of the text {@code earlier} offers. */
  public Optional<Choice> fixFor(String earlier, Diagnostic problem) {
    return Optional.ofNullable(problem.fix())
        .map(
            fix ->
                new Choice(
                    fix.label(),
                    () ->
                        apply(
                            earlier,
                            new Snippet(
                                new TextEdit(
                                    fix.span().start(), fix.span().end(), fix.replacement()),
                                List.of()))));
  }

  public void addRule(String column) {
    List<String> taken =
        live.counted().get().stream()
            .flatMap(in -> in.outcome().rules().stream())
            .map(rule -> rule.label().name())
            .toList();
    edit(edits -> edits.addRule(column, taken));
  }

  /** Declares the chosen columns that have no field yet, each with the type that its values fit. */
  public void declareTypes(Predicate<String> chosen) {
    live.counted()
        .get()
        .ifPresent(
            counted ->
                guessing.ask(
                    counted,
                    in -> Advice.fields(in, chosen),
                    fields -> {
                      if (fields.isEmpty()) {
                        notices.post(TOPIC, Tone.ACCENT, "Every column has its type already.");
                      } else {
                        edit(edits -> edits.declare(fields));
                      }
                    },
                    this::refuse));
  }

  private void pin() {
    Map<String, String> options = unpinned(live.counted().get().orElseThrow());
    edit(edits -> edits.pin(options));
  }

  // The first rows of a file do not yet tell how to read all of it.
  private static Map<String, String> unpinned(Evaluated in) {
    List<Detection> all = detections(in);
    Source source = in.flow().stage().source();
    Map<String, String> options =
        new LinkedHashMap<>(all.isEmpty() || in.isSample() ? Map.of() : all.getFirst().options());
    options.keySet().removeIf(key -> source == null || source.options().containsKey(key));
    return options;
  }

  private void apply(String earlier, Snippet snippet) {
    TextEdit edit = snippet.edit();
    TextEdit since = document.since(earlier);
    if (since.disturbs(edit.start(), edit.end())) {
      refuse("The text has changed at that place since. Try again.");
    } else {
      notices.withdraw(TOPIC);
      document.apply(snippet.shifted(since.moved(edit.start()) - edit.start()));
    }
  }

  private void refuse(String reason) {
    notices.post(TOPIC, Tone.WARNING, "The contract was not changed. " + reason);
  }
}
