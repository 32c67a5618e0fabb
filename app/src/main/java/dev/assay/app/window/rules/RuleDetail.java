package dev.assay.app.window.rules;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Values;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Advice;
import dev.assay.engine.inspect.Facet;
import dev.assay.engine.inspect.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;

/** The chosen rule's most common failing values, and what could be done about them. */
final class RuleDetail extends FlowPane {
  private static final int VALUES = 4;
  private static final int LONGEST = 26;

  private record Found(List<Facet> values, List<Advice.Remedy> remedies) {}

  private final Workspace workspace;
  private final Probe probe;
  private Optional<String> about = Optional.empty();

  RuleDetail(Workspace workspace) {
    this.workspace = workspace;
    probe = workspace.live().probe();
    getStyleClass().add("rule-detail");
    setMinHeight(USE_PREF_SIZE);
    new Coalesced(this::refresh)
        .follow(
            workspace.browsing().rule(), workspace.live().counted(), workspace.live().freshness());
  }

  private void refresh() {
    probe.cancel();
    Optional<String> rule = workspace.browsing().rule().get();
    if (!rule.equals(about) || rule.isEmpty()) {
      show(List.of());
    }
    about = rule;
    Widgets.state(this, "unsettled", true);
    workspace
        .live()
        .exact()
        .ifPresent(
            counted ->
                rule.ifPresent(
                    name ->
                        probe.askWhenIdle(
                            counted,
                            in ->
                                new Found(
                                    Failures.commonest(in, name, VALUES),
                                    Advice.forRule(in, name, counted.text())),
                            found -> show(parts(counted, name, found)),
                            reason -> show(List.of(Widgets.label(reason, "muted"))))));
  }

  private List<Node> parts(Evaluated counted, String name, Found found) {
    List<Node> parts = new ArrayList<>();
    for (Facet facet : found.values()) {
      String value = Values.visible(facet.value().orElse(null));
      String brief = value.length() > LONGEST ? value.substring(0, LONGEST) + "…" : value;
      parts.add(
          Widgets.row(
              "value",
              Widgets.label(brief),
              Widgets.label("×" + Figures.count(facet.rows()), "muted")));
    }
    if (!parts.isEmpty()) {
      parts.addFirst(
          Widgets.explained(
              Widgets.label("Most common", "muted"),
              "The values that fail " + name + " most often"));
    }
    found
        .remedies()
        .forEach(
            remedy ->
                parts.add(
                    Widgets.link(
                        remedy.label(),
                        () -> workspace.revising().edit(counted.text(), remedy.edit()))));
    return parts;
  }

  private void show(List<Node> parts) {
    getChildren().setAll(parts);
    Widgets.state(this, "unsettled", false);
    Widgets.show(this, !parts.isEmpty());
  }
}
