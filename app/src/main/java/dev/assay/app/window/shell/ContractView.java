package dev.assay.app.window.shell;

import dev.assay.app.window.editor.EditorPane;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Workspace;
import javafx.scene.layout.VBox;

/** Arranges a tab's panes. */
final class ContractView extends VBox implements AutoCloseable {
  private final EditorPane editor;

  @SuppressWarnings("unused")
  ContractView(Workspace workspace, Modal modal, Picker picker) {
    editor = new EditorPane(workspace);
    getChildren().addAll(new NoticeBar(workspace.notices()), Widgets.growing(editor));
  }

  @Override
  public void close() {
    editor.close();
  }
}
