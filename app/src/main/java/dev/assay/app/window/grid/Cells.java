package dev.assay.app.window.grid;

import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Values;
import dev.assay.app.window.model.Words;
import dev.assay.engine.inspect.Distribution;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Page;
import dev.assay.engine.inspect.View;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Label;
import java.util.List;
import java.util.Optional;

/** Puts the loaded page into words and marks. */
final class Cells implements Content {
  private final Pager pager;
  private final Summaries summaries;

  Cells(Pager pager, Summaries summaries) {
    this.pager = pager;
    this.summaries = summaries;
  }

  @Override
  public Lead lead(long row) {
    return pager.page().at(row).map(Cells::lead).orElse(Lead.NONE);
  }

  @Override
  public Shown cell(long row, Track column) {
    return pager
        .page()
        .at(row)
        .map(entry -> entry.cells().get(column.name))
        .map(Cells::shown)
        .orElse(Shown.NOTHING);
  }

  @Override
  public Heading heading(Track column) {
    Optional<Listing> listing = pager.loaded.get().map(Pager.Loaded::listing);
    View view = listing.map(Listing::view).orElse(View.ALL);
    View.Sort sort = view.sort();
    Optional<Distribution> values = summaries.of(column.name);
    return new Heading(
        values
            .filter(all -> all.empty() > 0)
            .map(all -> Figures.percent(all.empty(), all.rows()) + " empty")
            .orElse(""),
        sort == null || !sort.column().equals(column.name) ? "" : sort.descending() ? "↓" : "↑",
        view.filters().containsKey(column.name),
        summaries.isCurrent(column.name),
        values.stream()
            .flatMap(all -> all.bins().stream())
            .map(bin -> new Bar(Values.visible(bin.label()), bin.rows(), bin.failing()))
            .toList());
  }

  private static Lead lead(Page.Entry entry) {
    Origin origin = entry.origin();
    boolean warned = entry.fate() != Fate.QUARANTINED && !entry.failed().isEmpty();
    return new Lead(
        origin == null ? "" : String.valueOf(origin.line()),
        warned ? Tone.WARNING : Words.tone(entry.fate()),
        entry.fresh() ? "new" : "",
        Words.place(origin)
            + "\n"
            + Words.fate(entry.fate())
            + (entry.fresh() ? " since the last save" : "")
            + failures(entry.failed()));
  }

  private static Shown shown(Page.Cell cell) {
    String text = cell.text();
    Page.Change change = cell.change();
    boolean stopped = cell.failed().stream().anyMatch(label -> label.stops());
    Tone mark =
        stopped
            ? Tone.DANGER
            : !cell.failed().isEmpty() ? Tone.WARNING : change != null ? Tone.ACCENT : Tone.NEUTRAL;
    String help =
        (text == null ? "No value (null)" : text.isEmpty() ? "Empty text" : Values.visible(text))
            + (cell.unreadable() ? "\nThis text does not fit the column’s type." : "")
            + (change == null ? "" : "\nWas " + Values.quoted(change.earlier()))
            + failures(cell.failed());
    return new Shown(
        cell.unreadable() ? Values.quoted(text) : Values.visible(text),
        cell.unreadable()
            ? Shown.Look.UNREADABLE
            : text == null || text.isEmpty() ? Shown.Look.ABSENT : Shown.Look.VALUE,
        mark,
        change == null ? null : Values.visible(change.earlier()) + " →",
        help);
  }

  private static String failures(List<Label> failed) {
    return failed.stream().map(label -> "\nFails " + label.name()).collect(joining());
  }
}
