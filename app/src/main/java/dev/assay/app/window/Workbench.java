package dev.assay.app.window;

import dev.assay.app.window.model.Home;
import dev.assay.app.window.model.Services;
import dev.assay.app.window.shell.Shell;
import dev.assay.app.window.shell.SystemPicker;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.dirs.ProjectDirectories;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** Starts the window. */
public final class Workbench {
  private Workbench() {}

  /** Opens the window, on a contract or a data file if one is given, and waits until it closes. */
  public static void open(@Nullable Path file) {
    // JavaFX works from the class path, but says at every start that it prefers modules.
    Logger toolkitLog = Logger.getLogger("javafx");
    toolkitLog.setFilter(entry -> !String.valueOf(entry.getMessage()).contains("unnamed module"));
    Home home =
        new Home(
            Path.of(ProjectDirectories.from("dev", "Assay", "Assay").dataLocalDir),
            Path.of(System.getProperty("user.home"), "Assay samples"));
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try (Services services = new Services(home)) {
      start(() -> show(services, file, closed));
      closed.join();
    } finally {
      Platform.exit();
      java.lang.ref.Reference.reachabilityFence(toolkitLog);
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

  private static void show(Services services, @Nullable Path file, CompletableFuture<Void> closed) {
    try {
      Stage stage = new Stage();
      Shell shell = new Shell(stage, services, new SystemPicker(stage));
      Thread.currentThread().setUncaughtExceptionHandler((_, fault) -> shell.report(fault));
      stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> closed.complete(null));
      shell.start(file);
    } catch (RuntimeException e) {
      closed.completeExceptionally(e);
    }
  }
}
