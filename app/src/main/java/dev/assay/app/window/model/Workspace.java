package dev.assay.app.window.model;

import java.nio.file.Path;

/** Everything that one tab knows. */
public final class Workspace implements AutoCloseable {
  private final Document document;
  private final Notices notices = new Notices();
  private final Actions actions = new Actions();
  private final Keeper keeper;

  public Workspace(Path file, TextFile content, boolean onDisk, Services services) {
    document = new Document(file, content.text(), onDisk);
    keeper = new Keeper(document, content, notices, services);
  }

  public Document document() {
    return document;
  }

  public Notices notices() {
    return notices;
  }

  public Actions actions() {
    return actions;
  }

  public Keeper keeper() {
    return keeper;
  }

  @Override
  public void close() {
    keeper.close();
  }
}
