package dev.assay.app.window.history;

import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Widgets;
import dev.assay.engine.ledger.Entry;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The volume of each run, and the share of its rows that failed each rule. */
final class Charts extends VBox {
  private final List<Entry> entries;
  private final Consumer<Entry> open;

  Charts(Runs runs, Consumer<Entry> open) {
    this.entries = runs.charted();
    this.open = open;
    getStyleClass().add("charts");
    if (!entries.isEmpty()) {
      List<String> rules = runs.leadingRules();
      getChildren()
          .addAll(
              Widgets.growing(Widgets.styled(new HBox(volume(), rates(rules)), "figures")),
              legend(rules));
    }
    Widgets.show(this, !entries.isEmpty());
  }

  private Node volume() {
    long most = entries.stream().mapToLong(entry -> entry.count("source")).max().orElse(1);
    Plot plot = new Plot(entries.size());
    for (int slot = 0; slot < entries.size(); slot++) {
      Entry entry = entries.get(slot);
      plot.bar(slot, (double) entry.count("source") / most, "read");
      plot.bar(slot, Math.min(1, (double) entry.count("quarantined") / most), "held");
      plot.explain(
          slot,
          "%s\n%s read\n%s quarantined"
              .formatted(
                  Runs.when(entry),
                  Figures.count(entry.count("source")),
                  Figures.count(entry.count("quarantined"))),
          () -> open.accept(entry));
    }
    return chart("Rows read", Figures.count(most), plot);
  }

  private Node rates(List<String> rules) {
    double most =
        rules.stream()
            .flatMap(rule -> entries.stream().map(entry -> rate(entry, rule)))
            .max(Double::compare)
            .orElse(0.0);
    Plot plot = new Plot(entries.size());
    for (String rule : rules.reversed()) {
      plot.line(
          entries.stream().map(entry -> rate(entry, rule) / most).toList(),
          "series" + rules.indexOf(rule));
    }
    for (int slot = 0; slot < entries.size(); slot++) {
      Entry entry = entries.get(slot);
      String shares =
          rules.stream()
              .map(
                  rule ->
                      "\n"
                          + rule
                          + ": "
                          + Figures.percent(Runs.failures(entry, rule), Runs.judged(entry)))
              .collect(joining());
      plot.explain(slot, Runs.when(entry) + shares, () -> open.accept(entry));
    }
    return chart(
        "Failing by rule", Figures.percent((long) Math.ceil(most * 1e9), 1_000_000_000), plot);
  }

  private static double rate(Entry entry, String rule) {
    return (double) Runs.failures(entry, rule) / Runs.judged(entry);
  }

  private static Node chart(String title, String top, Plot plot) {
    return Widgets.growing(
        Widgets.column(
            "figure-box",
            Widgets.row(
                "head",
                Widgets.whole(Widgets.label(title, "caption")),
                Widgets.spacer(),
                Widgets.label("max " + top, "muted")),
            Widgets.growing(plot)));
  }

  private static Node legend(List<String> rules) {
    HBox legend = Widgets.row("legend");
    for (String rule : rules) {
      Label name = Widgets.explained(Widgets.label(rule), rule);
      name.setGraphic(Widgets.styled(new Region(), "swatch", "series" + rules.indexOf(rule)));
      legend.getChildren().add(name);
    }
    if (rules.isEmpty()) {
      legend.getChildren().add(Widgets.label("No row has failed a rule.", "muted"));
    }
    return legend;
  }
}
