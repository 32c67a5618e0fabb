package dev.assay.app.window.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Dock;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Lane;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.run.History;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One past run: its figures, the rows that it quarantined, and the contract as it was. */
final class RunCard extends VBox {
  private static final int MOST_ROWS = 1000;

  final Button close;

  private final Entry entry;

  RunCard(Entry entry, History history, Lane lane, Runnable dismiss) {
    this.entry = entry;
    close = Widgets.button("Close", dismiss);
    close.setDefaultButton(true);
    Dock pages = Widgets.growing(new Dock());
    pages.add("Summary", Widgets.scrolling(summary()));
    if (entry.count("quarantined") > 0 && entry.commit() != null) {
      pages.add("Quarantine", quarantine(history, lane));
    }
    pages.add("Contract", contract());
    getStyleClass().add("run-card");
    getChildren()
        .addAll(
            Widgets.label("Run of " + Runs.when(entry), "heading"),
            pages,
            Widgets.row(
                "choices",
                Widgets.link("Copy the contract as it was", () -> Widgets.copy(entry.contract())),
                Widgets.spacer(),
                close));
  }

  private Node summary() {
    GridPane facts = Widgets.styled(new GridPane(), "facts");
    BiConsumer<String, String> add =
        (name, value) -> {
          if (!value.isEmpty()) {
            Label label = Widgets.whole(Widgets.label(name, "muted"));
            GridPane.setValignment(label, VPos.TOP);
            facts.addRow(facts.getRowCount(), label, Widgets.paragraph(value));
          }
        };
    add.accept(
        "Outcome", entry.message().isEmpty() ? Runs.outcome(entry) : "Failed: " + entry.message());
    add.accept(
        "Took",
        Figures.time(
            Duration.between(Instant.parse(entry.started()), Instant.parse(entry.finished()))));
    add.accept(
        "Rows",
        Stream.of(
                "source",
                "malformed",
                "deduplicated",
                "filtered",
                "reshaped",
                "quarantined",
                "good")
            .filter(name -> entry.count(name) != 0)
            .map(
                name ->
                    Figures.count(entry.count(name))
                        + " "
                        + (name.equals("source") ? "read" : name))
            .collect(joining(", ")));
    add.accept(
        "Rules",
        entry.failures().entrySet().stream()
            .filter(rule -> rule.getValue() > 0)
            .map(
                rule ->
                    "%s: %s (%s)"
                        .formatted(
                            rule.getKey(),
                            Figures.count(rule.getValue(), "row"),
                            Figures.percent(rule.getValue(), Runs.judged(entry))))
            .collect(joining("\n")));
    add.accept("Columns", String.join("\n", entry.schemaChanges()));
    Optional.ofNullable(entry.commit())
        .ifPresent(
            commit -> {
              add.accept("Read", files(commit.inputs()));
              add.accept("Wrote", files(commit.outputs()));
            });
    add.accept("Run id", entry.runId());
    return facts;
  }

  private static String files(List<Entry.Hashed> files) {
    int shown = 5;
    return files.stream().limit(shown).map(Entry.Hashed::path).collect(joining("\n"))
        + (files.size() > shown ? "\nand " + Figures.count(files.size() - shown) + " more" : "");
  }

  private Node quarantine(History history, Lane lane) {
    Label note = Widgets.label("Reading the quarantine…", "muted", "note");
    TableView<List<@Nullable String>> table =
        Widgets.growing(Widgets.styled(new TableView<>(), "dense", "striped"));
    table.setAccessibleText("Quarantined rows");
    table.setPlaceholder(new Label());
    lane.submit(
        job -> history.quarantine(entry, MOST_ROWS, job),
        past -> {
          for (int i = 0; i < past.columns().size(); i++) {
            table.getColumns().add(column(past.columns().get(i), i));
          }
          table.getItems().setAll(past.rows());
          note.setText(
              past.total() == 0
                  ? "The quarantine no longer holds this run’s rows."
                  : (past.total() > past.rows().size()
                          ? "The first " + Figures.count(past.rows().size()) + " of "
                          : "")
                      + Figures.count(past.total(), "row")
                      + ", with their state today");
        },
        note::setText);
    return Widgets.column("past-rows", note, table);
  }

  // Sorting the first rows would pass them off as the least of all.
  private static TableColumn<List<@Nullable String>, String> column(String name, int index) {
    TableColumn<List<@Nullable String>, String> column = new TableColumn<>(name);
    column.setSortable(false);
    column.setCellValueFactory(
        cell -> new ReadOnlyStringWrapper(requireNonNullElse(cell.getValue().get(index), "")));
    return column;
  }

  private Node contract() {
    TextArea text = Widgets.styled(new TextArea(entry.contract()), "code");
    text.setEditable(false);
    text.setAccessibleText("The contract as it was");
    return text;
  }
}
