package dev.assay.app.window.run;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Job;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.export.Exports;
import dev.assay.engine.inspect.View;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;

/** The Export button. The name that the user gives a file of rows decides its format. */
final class ExportMenu extends MenuButton {
  /** Writes a file, and gives what to tell the user. */
  private interface Work {
    String write(Evaluated in, Exports exports, Path file);
  }

  /** Writes some rows, and gives their number. {@code view} is that of the grid. */
  private interface Rows {
    long write(Exports exports, View view, Path file);
  }

  private record Format(String name, Picker.Kind kind, String extension) {}

  private static final List<Format> FORMATS =
      List.of(
          new Format("Parquet", Picker.Kind.PARQUET, ".parquet"),
          new Format("CSV", Picker.Kind.CSV, ".csv"),
          new Format("Excel", Picker.Kind.EXCEL, ".xlsx"));

  private final Workspace workspace;
  private final Picker picker;
  private final Activity activity;
  private final RunNotice notice;
  private final Probe exporting;

  ExportMenu(Workspace workspace, Picker picker, Activity activity, RunNotice notice) {
    super("Export");
    this.workspace = workspace;
    this.picker = picker;
    this.activity = activity;
    this.notice = notice;
    exporting = workspace.live().probe();
    offerRows(Action.EXPORT_GOOD, "Good", (exports, _, file) -> exports.good(file));
    offerRows(
        Action.EXPORT_QUARANTINED, "Quarantined", (exports, _, file) -> exports.quarantined(file));
    offerRows(Action.EXPORT_SHOWN, "Shown", Exports::shown);
    offer(
        Action.EXPORT_REPORT,
        "Report as HTML…",
        () -> export(Picker.Kind.HTML, "-report.html", ExportMenu::report));
    offer(
        Action.EXPORT_ODCS,
        "Contract as ODCS…",
        () -> export(Picker.Kind.CONTRACT, ".odcs.yaml", ExportMenu::odcs));
  }

  private void offer(Action action, String label, Runnable work) {
    workspace.actions().on(action, work, activity.busy.not());
    getItems().add(Widgets.menuItem(label, workspace.performing(action)));
  }

  private void offerRows(Action action, String which, Rows rows) {
    workspace
        .actions()
        .on(action, () -> rows(which, FORMATS.getFirst(), rows), activity.busy.not());
    for (Format format : FORMATS) {
      String label = which + " rows as " + format.name + "…";
      getItems().add(Widgets.menuItem(label, () -> rows(which, format, rows)));
    }
    getItems().add(new SeparatorMenuItem());
  }

  private void rows(String which, Format format, Rows rows) {
    View view = workspace.browsing().view().get();
    export(
        format.kind,
        "-" + which.toLowerCase(Locale.ROOT) + format.extension,
        (_, exports, file) -> {
          String count = Figures.count(rows.write(exports, view, file), "row");
          String note = exports.malformedNote().map(text -> " " + text).orElse("");
          return "Exported " + count + " to " + file + "." + note;
        });
  }

  private static String report(Evaluated in, Exports exports, Path file) {
    exports.report(in.outcome(), file);
    return "Exported the report to " + file + ".";
  }

  private static String odcs(Evaluated in, Exports exports, Path file) {
    List<String> losses = Exports.odcs(exports.plan(), in.flow().stage(), file).losses();
    String note = losses.isEmpty() ? "" : " Not carried over: " + String.join(", ", losses) + ".";
    return "Exported the contract to " + file + "." + note;
  }

  private void export(Picker.Kind kind, String ending, Work work) {
    Evaluated in = workspace.live().whole().orElse(null);
    if (in == null) {
      notice.post(
          Tone.WARNING,
          "Nothing was exported. Wait for the exact counts, and fix any problem first: every rule must have judged the rows.");
      return;
    }
    Path contract = workspace.document().path().get();
    picker
        .save(kind, contract.resolveSibling(Draft.stem(contract) + ending))
        .ifPresent(file -> activity.begin("Exporting", _ -> start(in, work, file)));
  }

  private Job start(Evaluated in, Work work, Path file) {
    return exporting.ask(
        in,
        inspection -> work.write(in, new Exports(inspection, in.snapshot().plan()), file),
        message -> end(Tone.SUCCESS, message),
        reason -> {
          boolean cancelled = activity.wasCancelled();
          end(
              cancelled ? Tone.WARNING : Tone.DANGER,
              "Nothing was exported. " + (cancelled ? "" : reason));
        });
  }

  private void end(Tone tone, String message) {
    activity.end();
    notice.post(tone, message);
  }
}
