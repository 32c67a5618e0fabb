package dev.assay.app.window;

import static java.util.Objects.requireNonNull;

import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Home;
import dev.assay.app.window.model.Services;
import dev.assay.app.window.shell.Shell;
import dev.assay.app.window.shell.SystemPicker;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Starts the window. */
public final class Workbench {
  private Workbench() {}

  /** Opens the window, on a contract or a data file if one is given, and waits until it closes. */
  public static void open(@Nullable Path file) {
    Home home =
        new Home(
            Folders.ofUser(System.getenv()),
            Path.of(System.getProperty("user.home"), "Assay samples"));
    run(home, shell -> shell.start(file));
  }

  /**
   * Shows a contract for a few seconds on no display, and keeps its state beside the contract. A
   * JVM that records an AOT cache learns the window's classes this way.
   */
  public static void rehearse(Path contract) {
    System.setProperty("glass.platform", "headless");
    System.setProperty("prism.order", "sw");
    run(
        new Home(contract.resolveSibling(".assay"), contract.resolveSibling(".assay")),
        shell -> {
          shell.start(contract);
          Consumer<Action> perform =
              action -> shell.workspace().ifPresent(tab -> tab.actions().perform(action));
          new Timeline(
                  new KeyFrame(
                      Duration.seconds(4),
                      _ ->
                          Stream.of(Action.ADD_RULE, Action.COMPLETE, Action.DEBUG)
                              .forEach(perform)),
                  new KeyFrame(Duration.seconds(5), _ -> shell.close()))
              .play();
        });
  }

  private static void run(Home home, Consumer<Shell> begin) {
    // JavaFX works from the class path, but says at every start that it prefers modules.
    Logger toolkitLog = Logger.getLogger("javafx");
    toolkitLog.setFilter(entry -> !String.valueOf(entry.getMessage()).contains("unnamed module"));
    Logger ownLog = Logger.getLogger("dev.assay");
    ownLog.setLevel(Level.FINE);
    ownLog.addHandler(new FaultLog(home.state().resolve("faults.log")));
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try (Services services = new Services(home)) {
      start(() -> show(services, begin, closed));
      closed.join();
    } finally {
      Platform.exit();
      Reference.reachabilityFence(toolkitLog);
      Reference.reachabilityFence(ownLog);
    }
  }

  private static void start(Runnable first) {
    try {
      Platform.startup(first);
    } catch (UnsupportedOperationException e) {
      throw Failure.resource(
          "Cannot open a window: " + e.getMessage() + ". Without a display, use \"assay run\".",
          Span.NONE);
    }
  }

  private static void show(
      Services services, Consumer<Shell> begin, CompletableFuture<Void> closed) {
    try {
      // A desktop finds a window's menu entry by this name, which JavaFX has no public way to set.
      com.sun.glass.ui.Application.GetApplication().setName("Assay");
      Stage stage = new Stage();
      stage
          .getIcons()
          .add(new Image(requireNonNull(Workbench.class.getResource("icon.png")).toString()));
      Shell shell = new Shell(stage, services, new SystemPicker(stage));
      Thread.currentThread().setUncaughtExceptionHandler((_, fault) -> shell.report(fault));
      stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> closed.complete(null));
      begin.accept(shell);
    } catch (RuntimeException | LinkageError e) {
      System.getLogger("dev.assay").log(System.Logger.Level.DEBUG, "No window", e);
      closed.completeExceptionally(e);
    }
  }
}
