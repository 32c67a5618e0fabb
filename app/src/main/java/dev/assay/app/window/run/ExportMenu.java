package dev.assay.app.window.run;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.export.Exports;
import dev.assay.engine.inspect.View;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;

/** The Export button. The name that the user gives a file of rows decides its format. */
final class ExportMenu extends MenuButton {
  private static final String TOPIC = "run";

  private record Format(String name, Picker.Kind kind, String extension) {}

  private static final Format PARQUET = new Format("Parquet", Picker.Kind.PARQUET, ".parquet");
  private static final Format EXCEL = new Format("Excel", Picker.Kind.EXCEL, ".xlsx");
  private static final Format CSV = new Format("CSV", Picker.Kind.CSV, ".csv");

  private final Workspace workspace;
  private final Picker picker;
  private final Activity activity;
  private final Probe exporting;

  ExportMenu(Workspace workspace, Picker picker, Activity activity) {
    super("Export");
    this.workspace = workspace;
    this.picker = picker;
    this.activity = activity;
    exporting = workspace.live().probe();
    offer(Action.EXPORT_GOOD, "Good", () -> Exports::good, PARQUET, CSV, EXCEL);
    offer(
        Action.EXPORT_QUARANTINED, "Quarantined", () -> Exports::quarantined, PARQUET, CSV, EXCEL);
    offer(Action.EXPORT_SHOWN, "Shown", this::shown, PARQUET, CSV, EXCEL);
    offer(Action.EXPORT_REPORT, "Report as HTML…", this::report);
    offer(Action.EXPORT_ODCS, "Contract as ODCS…", this::odcs);
  }

  private void offer(Action action, String label, Runnable work) {
    workspace.actions().on(action, work, activity.busy.not());
    getItems().add(Widgets.menuItem(label, workspace.performing(action)));
  }

  private void offer(
      Action action,
      String which,
      Supplier<ToLongBiFunction<Exports, Path>> rows,
      Format... formats) {
    workspace.actions().on(action, () -> rows(which, formats[0], rows.get()), activity.busy.not());
    for (Format format : formats) {
      getItems()
          .add(
              Widgets.menuItem(
                  which + " rows as " + format.name + "…", () -> rows(which, format, rows.get())));
    }
    getItems().add(new SeparatorMenuItem());
  }

  private ToLongBiFunction<Exports, Path> shown() {
    View view = workspace.browsing().view().get();
    return (exports, file) -> exports.shown(view, file);
  }

  private void rows(String which, Format format, ToLongBiFunction<Exports, Path> write) {
    export(
        format.kind,
        "-" + which.toLowerCase(Locale.ROOT) + format.extension,
        _ ->
            (exports, file) ->
                "Exported "
                    + Figures.count(write.applyAsLong(exports, file), "row")
                    + " to "
                    + file
                    + "."
                    + exports.malformedNote().map(note -> " " + note).orElse(""));
  }

  private void report() {
    export(
        Picker.Kind.HTML,
        "-report.html",
        in ->
            (exports, file) -> {
              exports.report(in.outcome(), file);
              return "Exported the report to " + file + ".";
            });
  }

  private void odcs() {
    export(
        Picker.Kind.CONTRACT,
        ".odcs.yaml",
        in ->
            (exports, file) -> {
              List<String> losses = Exports.odcs(exports.plan(), in.flow().stage(), file).losses();
              return "Exported the contract to "
                  + file
                  + "."
                  + (losses.isEmpty()
                      ? ""
                      : " Not carried over: " + String.join(", ", losses) + ".");
            });
  }

  /** {@code work} gives what to tell the user. */
  private void export(
      Picker.Kind kind,
      String ending,
      Function<Evaluated, BiFunction<Exports, Path, String>> work) {
    Evaluated in =
        workspace.live().exact().filter(counted -> counted.snapshot().isWhole()).orElse(null);
    if (in == null) {
      workspace
          .notices()
          .post(
              TOPIC,
              Tone.WARNING,
              "Nothing was exported. Wait for the exact counts, and fix any problem first: every rule must have judged the rows.");
      return;
    }
    Path contract = workspace.document().path().get();
    picker
        .save(kind, contract.resolveSibling(Draft.stem(contract) + ending))
        .ifPresent(
            file ->
                activity.begin(
                    "Exporting",
                    _ ->
                        exporting.ask(
                            in,
                            inspection ->
                                work.apply(in)
                                    .apply(new Exports(inspection, in.snapshot().plan()), file),
                            message -> end(Tone.SUCCESS, message),
                            reason ->
                                end(
                                    activity.wasCancelled() ? Tone.WARNING : Tone.DANGER,
                                    "Nothing was exported. "
                                        + (activity.wasCancelled() ? "" : reason)))));
  }

  private void end(Tone tone, String message) {
    activity.end();
    workspace.notices().post(TOPIC, tone, message);
  }
}
