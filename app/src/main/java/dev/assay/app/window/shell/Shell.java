package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Document;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Services;
import dev.assay.app.window.model.WarmUp;
import dev.assay.app.window.model.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The window: it holds the tabs, and opens and closes them. */
public final class Shell {
  private record Open(
      Workspace workspace, ContractView view, TabHandle handle, Optional<String> data) {
    Path contract() {
      return workspace.document().path().get();
    }

    /** Data files that differ only in their extension would get drafts of one name. */
    boolean isInTheWayOf(Opening other) {
      return contract().equals(other.contract())
          && data.isPresent()
          && other.data().isPresent()
          && !data.equals(other.data());
    }
  }

  private final Stage stage;
  private final Services services;
  private final Picker picker;
  private final Actions actions = new Actions();
  private final ObjectProperty<Actions> frontActions = new SimpleObjectProperty<>(new Actions());
  private final ObservableList<Open> tabs = FXCollections.observableArrayList();
  private final HBox handles = Widgets.row("tab-strip");
  private final BorderPane layout = new BorderPane();
  private final Modal modal = new Modal();
  private final Frame frame;
  private final Menus menus;
  private @Nullable Open front;

  public Shell(Stage stage, Services services, Picker picker) {
    this.stage = stage;
    this.services = services;
    this.picker = picker;
    layout.setMinSize(0, 0);
    StackPane root = new StackPane(layout, modal);
    frame = new Frame(stage, root, services.settings(), actions);
    actions.on(Action.OPEN, () -> picker.open(Picker.Kind.CONTRACT).ifPresent(this::open));
    actions.on(Action.START_FROM_DATA, () -> picker.open(Picker.Kind.DATA).ifPresent(this::open));
    actions.on(Action.WELCOME, () -> select(null));
    actions.on(Action.QUIT, this::quit);
    actions.on(Action.NEXT_TAB, () -> turn(1), Bindings.isNotEmpty(tabs));
    actions.on(Action.PREVIOUS_TAB, () -> turn(-1), Bindings.isNotEmpty(tabs));
    actions.on(Action.PALETTE, this::showPalette);
    menus = new Menus(actions, frontActions);
    layout.setTop(
        Widgets.row(
            "top-bar",
            menus,
            handles,
            Widgets.iconButton(Feather.PLUS, Action.WELCOME.label(), () -> select(null)),
            Widgets.spacer(),
            Widgets.iconButton(
                Feather.COMMAND, Action.PALETTE.hint(), () -> actions.perform(Action.PALETTE)),
            Widgets.iconButton(
                Feather.MOON,
                Action.TOGGLE_THEME.hint(),
                () -> actions.perform(Action.TOGGLE_THEME))));
    acceptDrops(root);
    stage.setOnCloseRequest(
        event -> {
          event.consume();
          quit();
        });
  }

  /** Shows the window with whatever a crash left unsaved, and then {@code file}. */
  public void start(@Nullable Path file) {
    if (file == null) {
      select(null);
      WarmUp.start(services);
    } else {
      stage.setTitle(file.getFileName() + " – Assay");
    }
    services
        .lane()
        .submit(
            _ ->
                services.recovery().abandoned().entrySet().stream()
                    .map(left -> Map.entry(Opening.recovered(left.getKey()), left.getValue()))
                    .toList(),
            recovered -> {
              recovered.forEach(
                  left -> add(left.getKey()).workspace().keeper().recover(left.getValue()));
              if (file != null) {
                open(file);
              }
            },
            this::cannotOpen);
    stage.show();
  }

  /** Opens a contract, or drafts one for a data file. */
  public void open(Path file) {
    load(() -> file.toAbsolutePath().normalize(), List.of());
  }

  /** The tab in front, unless that is the welcome screen. */
  public Optional<Workspace> workspace() {
    return Optional.ofNullable(front).map(Open::workspace);
  }

  /** Shows a fault that nothing else caught. The window and its text stay. */
  public void report(Throwable fault) {
    System.getLogger(Shell.class.getName()).log(System.Logger.Level.ERROR, "Uncaught", fault);
    workspace().ifPresent(tab -> tab.notices().post("fault", Tone.DANGER, Lane.explain(fault)));
  }

  /** Closes every tab and the window, without asking. */
  public void close() {
    List.copyOf(tabs).forEach(this::remove);
    frame.remember();
    stage.hide();
  }

  private void showPalette() {
    Palette.show(modal, menus.available(), menus::perform);
  }

  private void load(Supplier<Path> file, List<Path> taken) {
    services
        .lane()
        .submit(
            job -> Opening.of(file.get(), taken, job),
            opening -> {
              if (tabs.stream().anyMatch(tab -> tab.isInTheWayOf(opening))) {
                load(file, Stream.concat(taken.stream(), Stream.of(opening.contract())).toList());
              } else {
                add(opening);
              }
            },
            this::cannotOpen);
  }

  private void cannotOpen(String reason) {
    select(front);
    modal.tell("Cannot open the file", reason);
  }

  private Open add(Opening opening) {
    Open tab =
        tabs.stream()
            .filter(open -> open.contract().equals(opening.contract()))
            .findFirst()
            .orElseGet(() -> create(opening));
    select(tab);
    return tab;
  }

  private Open create(Opening opening) {
    Workspace workspace =
        Workspace.open(opening.contract(), opening.content(), opening.onDisk(), services);
    Document document = workspace.document();
    Runnable close = () -> confirmClosing(tabOf(workspace), () -> remove(tabOf(workspace)));
    Open tab =
        new Open(
            workspace,
            new ContractView(workspace, modal, picker, services.settings()),
            new TabHandle(document, () -> select(tabOf(workspace)), close),
            opening.data());
    workspace.actions().on(Action.CLOSE_TAB, close);
    workspace.actions().on(Action.SAVE, () -> workspace.keeper().save(() -> {}));
    workspace.actions().on(Action.SAVE_AS, () -> saveAs(workspace));
    document
        .saved()
        .subscribe(
            saved -> saved.ifPresent(_ -> services.settings().remember(document.path().get())));
    opening.offerRetry(workspace);
    tabs.add(tab);
    handles.getChildren().add(tab.handle());
    return tab;
  }

  private Open tabOf(Workspace workspace) {
    return tabs.stream().filter(tab -> tab.workspace().equals(workspace)).findFirst().orElseThrow();
  }

  private void saveAs(Workspace workspace) {
    picker
        .save(Picker.Kind.CONTRACT, workspace.document().path().get())
        .ifPresent(file -> workspace.keeper().saveAs(file, () -> savedAs(file)));
  }

  private void savedAs(Path file) {
    services.settings().remember(file);
    select(front);
  }

  private void select(@Nullable Open tab) {
    front = tab;
    tabs.forEach(each -> Widgets.state(each.handle(), "selected", each.equals(tab)));
    frontActions.set(tab == null ? new Actions() : tab.workspace().actions());
    if (tab == null) {
      stage.setTitle("Assay");
      layout.setCenter(
          new Welcome(
              actions,
              services.settings().recent(),
              this::open,
              sample -> load(() -> sample.copyTo(services.home().samples()), List.of())));
    } else {
      String about = tab.data().map(name -> " for " + name).orElse("");
      stage.setTitle(tab.workspace().document().name() + about + " – Assay");
      layout.setCenter(tab.view());
      tab.workspace().actions().perform(Action.FOCUS_EDITOR);
    }
  }

  private void turn(int step) {
    select(tabs.get(Math.floorMod(tabs.indexOf(front) + step, tabs.size())));
  }

  private void confirmClosing(Open tab, Runnable then) {
    if (tab.view().isWriting()) {
      select(tab);
      modal.ask(
          "Stop the run?",
          Widgets.paragraph("Closing cancels it. Stages that have finished stay written."),
          new Choice("Stop and close", () -> confirmDiscarding(tab, then)));
    } else {
      confirmDiscarding(tab, then);
    }
  }

  private void confirmDiscarding(Open tab, Runnable then) {
    Workspace workspace = tab.workspace();
    if (!workspace.document().dirty().getValue()) {
      then.run();
      return;
    }
    select(tab);
    modal.ask(
        "Save " + workspace.document().name() + "?",
        Widgets.paragraph("It has changes that are lost if you close it without saving."),
        new Choice("Save", () -> workspace.keeper().save(then)),
        new Choice("Don’t save", then));
  }

  private void remove(Open tab) {
    int index = tabs.indexOf(tab);
    tabs.remove(tab);
    handles.getChildren().remove(tab.handle());
    tab.view().close();
    tab.workspace().close();
    if (tab.equals(front)) {
      select(tabs.isEmpty() ? null : tabs.get(Math.min(index, tabs.size() - 1)));
    }
  }

  private void quit() {
    confirmAll(List.copyOf(tabs));
  }

  // No tab closes until all have agreed, so that Cancel at the last question loses nothing.
  private void confirmAll(List<Open> remaining) {
    if (remaining.isEmpty()) {
      close();
    } else {
      confirmClosing(
          remaining.getFirst(), () -> confirmAll(remaining.subList(1, remaining.size())));
    }
  }

  private void acceptDrops(Region root) {
    root.addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY);
            event.consume();
          }
        });
    root.addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.getDragboard().getFiles().forEach(file -> open(file.toPath()));
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }
}
