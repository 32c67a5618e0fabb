package dev.assay.app.window.model;

import java.util.Optional;
import javafx.scene.input.KeyCombination;

/** Everything that the menus and the command palette offer, in the menus' order. */
public enum Action {
  OPEN("File", "Open…", "Shortcut+O"),
  START_FROM_DATA("File", "Start from a data file…", "Shortcut+N"),
  WELCOME("File", "Samples and recent files", ""),
  SAVE("File", "-Save", "Shortcut+S"),
  SAVE_AS("File", "Save as…", "Shortcut+Shift+S"),
  EXPORT_GOOD("File", "-Export good rows…", ""),
  EXPORT_QUARANTINED("File", "Export quarantined rows…", ""),
  EXPORT_SHOWN("File", "Export the rows shown…", ""),
  EXPORT_REPORT("File", "Export a report…", ""),
  EXPORT_ODCS("File", "Export the contract as ODCS…", ""),
  CLOSE_TAB("File", "-Close tab", "Shortcut+W"),
  QUIT("File", "Quit", "Shortcut+Q"),

  UNDO("Edit", "Undo", "Shortcut+Z"),
  REDO("Edit", "Redo", "Shortcut+Shift+Z"),
  FIND("Edit", "-Find in the contract", "Shortcut+F"),
  REPLACE("Edit", "Replace", "Shortcut+Alt+F"),
  TOGGLE_COMMENT("Edit", "Comment lines in or out", "Shortcut+Slash"),
  COMPLETE("Edit", "-Suggest what to type", "Ctrl+Space"),
  QUICK_FIX("Edit", "Quick fix", "Alt+Enter"),
  HELP_AT_CARET("Edit", "Explain what is at the caret", "F1"),
  NEXT_PROBLEM("Edit", "Go to the next problem", "F2"),
  ADD_RULE("Edit", "-Add a rule", "Shortcut+Shift+N"),
  DECLARE_TYPES("Edit", "Declare the columns’ types", ""),
  PIN_DETECTED("Edit", "Pin the detected file format", ""),

  SEARCH_ROWS("Data", "Find a value or row", "Shortcut+K"),
  GO_TO_ROW("Data", "Go to row…", "Shortcut+G"),
  SHOW_ALL("Data", "-Show all rows", ""),
  SHOW_GOOD("Data", "Show good rows", ""),
  SHOW_QUARANTINED("Data", "Show quarantined rows", ""),
  SHOW_NEWLY_QUARANTINED("Data", "Show rows newly quarantined", ""),
  SHOW_RELEASED("Data", "Show rows released", ""),
  PIN_TEST("Data", "-Pin the row as a test", "Shortcut+T"),
  NEXT_STAGE("Data", "-Show the next stage", "Shortcut+E"),
  READ_AGAIN("Data", "Read the database again", "Shortcut+Shift+R"),

  RUN("Run", "Run…", "Shortcut+R"),
  CANCEL_RUN("Run", "Cancel the run", ""),
  WITHDRAW_CONSENT("Run", "Stop allowing connections and scripts", ""),
  DEBUG("Run", "-Debug or continue", "F5"),
  STEP_FORWARD("Run", "Step forward", "F8"),
  STEP_BACK("Run", "Step back", "F7"),
  RUN_TO_CARET("Run", "Run to the caret", "F4"),
  STOP_DEBUGGING("Run", "Stop debugging", "Shift+F5"),
  TOGGLE_BREAKPOINT("Run", "Set or clear a breakpoint", "F9"),

  PALETTE("View", "Command palette", "Shortcut+Shift+P"),
  FOCUS_EDITOR("View", "-Go to the contract", "Shortcut+1"),
  FOCUS_GRID("View", "Go to the rows", "Shortcut+2"),
  FOCUS_RULES("View", "Go to the rules", "Shortcut+3"),
  FOCUS_WHY("View", "Go to “Why this row?”", "Shortcut+4"),
  NEXT_TAB("View", "Next tab", "Ctrl+Page Down"),
  PREVIOUS_TAB("View", "Previous tab", "Ctrl+Page Up"),
  TOGGLE_THEME("View", "-Switch between light and dark", "Shortcut+Shift+L"),
  ZOOM_IN("View", "Zoom in", "Shortcut+Equals"),
  ZOOM_OUT("View", "Zoom out", "Shortcut+Minus"),
  ZOOM_RESET("View", "Actual size", "Shortcut+0");

  private final String menu;
  private final String label;
  private final String keys;

  /** A label that starts with a dash has a separator above it. */
  Action(String menu, String label, String keys) {
    this.menu = menu;
    this.label = label;
    this.keys = keys;
  }

  public String menu() {
    return menu;
  }

  public String label() {
    return startsGroup() ? label.substring(1) : label;
  }

  public boolean startsGroup() {
    return label.startsWith("-");
  }

  public Optional<KeyCombination> shortcut() {
    return keys.isEmpty() ? Optional.empty() : Optional.of(KeyCombination.valueOf(keys));
  }

  /** The shortcut as this platform writes it, or nothing. */
  public String keys() {
    return shortcut().map(KeyCombination::getDisplayText).orElse("");
  }

  /** For a tooltip: the label with the shortcut. */
  public String hint() {
    return keys.isEmpty() ? label() : label() + " (" + keys() + ")";
  }
}
