package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Tone;
import java.util.Map;
import java.util.Set;

/**
 * What stands beside the lines, each counted from 0.
 *
 * @param stopped the line at which the debugger stands, or -1
 * @param bandStart the first line of the step or rule that holds the caret
 * @param bandEnd the line after its last
 */
record Margins(
    Map<Integer, Badge> badges,
    Set<Integer> breakpoints,
    Set<Integer> breakable,
    int stopped,
    int bandStart,
    int bandEnd) {
  static final Margins NONE = new Margins(Map.of(), Set.of(), Set.of(), -1, 0, 0);

  /** A live result at the right edge. One that is not {@code settled} looks it. */
  record Badge(String text, Tone tone, String help, boolean settled, Runnable open) {}
}
