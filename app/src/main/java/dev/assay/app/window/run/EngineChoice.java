package dev.assay.app.window.run;

import dev.assay.app.window.kit.Widgets;
import dev.assay.engine.eval.Engine;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;

/** What Run is carried out on. It lasts as long as the tab, as an address may hold a token. */
final class EngineChoice extends MenuButton {
  private final Map<String, String> variables;
  private final RadioMenuItem spark = new RadioMenuItem("Spark, through Spark Connect");
  private final TextField address = Widgets.field("sc://host:15002");

  /** {@code variables} are the process's environment. */
  EngineChoice(Map<String, String> variables) {
    this.variables = variables;
    RadioMenuItem here = new RadioMenuItem("DuckDB, on this computer");
    ToggleGroup engines = new ToggleGroup();
    engines.getToggles().addAll(here, spark);
    engines.selectToggle(
        variables.getOrDefault(Engine.VARIABLE, "").strip().equalsIgnoreCase("spark")
            ? spark
            : here);
    spark.selectedProperty().subscribe(chosen -> setText(chosen ? "on Spark" : "on DuckDB"));
    getItems().addAll(here, spark);
    setId("engine");
    address.setId("spark-address");
    Widgets.explained(this, "What Run is carried out on. The preview is always on DuckDB.");
  }

  /** What to ask before a run. */
  Optional<Node> question() {
    if (!spark.isSelected()) {
      return Optional.empty();
    }
    if (variables.containsKey(Engine.SPARK_ADDRESS)) {
      address.setPromptText("The one in " + Engine.SPARK_ADDRESS);
    }
    return Optional.of(
        Widgets.row(
            "line", Widgets.whole(Widgets.label("Spark server")), Widgets.growing(address)));
  }

  /** The environment for a run. */
  Map<String, String> variables() {
    Map<String, String> chosen =
        Engine.choosing(spark.isSelected() ? "spark" : "duckdb", variables);
    if (!address.getText().isBlank()) {
      chosen.put(Engine.SPARK_ADDRESS, address.getText());
    }
    return chosen;
  }
}
