package dev.assay.app.window.model;

import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Everything that one tab knows. Panes meet here, and nowhere else. */
public record Workspace(
    Document document,
    Keeper keeper,
    Live live,
    Browsing browsing,
    Debugger debugger,
    Revising revising,
    Notices notices,
    Agreements agreements,
    Actions actions)
    implements AutoCloseable {

  public static Workspace open(Path file, TextFile content, boolean onDisk, Services services) {
    Document document = new Document(file, content.text(), onDisk);
    Notices notices = new Notices();
    Actions actions = new Actions();
    Agreements agreements = new Agreements(document, notices, actions, services.settings());
    Live live = new Live(document, agreements, services);
    Browsing browsing = new Browsing(document, live);
    return new Workspace(
        document,
        new Keeper(document, content, notices, services),
        live,
        browsing,
        new Debugger(document, live, browsing, actions),
        new Revising(document, live, notices, actions),
        notices,
        agreements,
        actions);
  }

  /**
   * Plans the text as it stands now, on whichever thread asks. The plan holds no connection or
   * script that the user has not agreed to.
   */
  public Supplier<Plan> planning() {
    Path file = document.path().get();
    String text = document.text().get();
    Selection selection = Selection.of(null, live.environment().get().orElse(null));
    return () -> new Planner(System.getenv(), agreements).plan(file, text, selection);
  }

  /** For a button: carries out the action, while that makes sense. */
  public Runnable performing(Action action) {
    return () -> actions.perform(action);
  }

  @Override
  public void close() {
    keeper.close();
    live.close();
  }
}
