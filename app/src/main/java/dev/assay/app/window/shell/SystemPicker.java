package dev.assay.app.window.shell;

import dev.assay.app.window.model.Picker;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Stage;

/** The platform's own file dialogs. */
public final class SystemPicker implements Picker {
  private final Stage owner;

  public SystemPicker(Stage owner) {
    this.owner = owner;
  }

  @Override
  public Optional<Path> open(Kind kind) {
    return Optional.ofNullable(chooser(kind).showOpenDialog(owner)).map(File::toPath);
  }

  @Override
  public Optional<Path> save(Kind kind, Path suggested) {
    FileChooser chooser = chooser(kind);
    File folder = suggested.toFile().getParentFile();
    chooser.setInitialDirectory(folder.isDirectory() ? folder : null);
    chooser.setInitialFileName(suggested.toFile().getName());
    return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
  }

  private static FileChooser chooser(Kind kind) {
    FileChooser chooser = new FileChooser();
    chooser
        .getExtensionFilters()
        .addAll(
            switch (kind) {
              case CONTRACT -> filter("Contracts", "*.yaml *.yml");
              case DATA ->
                  filter(
                      "Data files",
                      "*.csv *.tsv *.txt *.gz *.json *.jsonl *.ndjson *.xlsx *.parquet");
              case CSV -> filter("CSV files", "*.csv");
              case EXCEL -> filter("Excel workbooks", "*.xlsx");
              case HTML -> filter("Web pages", "*.html");
              case PARQUET -> filter("Parquet files", "*.parquet");
            },
            filter("All files", "*"));
    return chooser;
  }

  private static FileChooser.ExtensionFilter filter(String name, String patterns) {
    return new FileChooser.ExtensionFilter(name, patterns.split(" ", -1));
  }
}
