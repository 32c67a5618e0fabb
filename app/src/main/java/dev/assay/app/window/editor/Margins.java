package dev.assay.app.window.editor;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What stands beside the lines, each counted from 0.
 *
 * @param stopped the line at which the debugger stands, or -1
 * @param bandStart the first line of the rule that is being looked at
 * @param bandEnd the line after its last
 * @param settled whether the badges may look final
 */
record Margins(
    Map<Integer, List<Badge>> badges,
    Set<Integer> breakpoints,
    Set<Integer> breakable,
    int stopped,
    int bandStart,
    int bandEnd,
    boolean settled) {
  static final Margins NONE = new Margins(Map.of(), Set.of(), Set.of(), -1, 0, 0, false);
}
