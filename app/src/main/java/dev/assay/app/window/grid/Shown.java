package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Tone;
import org.jspecify.annotations.Nullable;

/**
 * What a cell shows.
 *
 * @param was the value before the step that changed it
 * @param help for a tooltip and for screen readers
 */
record Shown(String text, Look look, Tone mark, @Nullable String was, String help) {
  static final Shown NOTHING = new Shown("", Look.VALUE, Tone.NEUTRAL, null, "");

  /** Tells a value from the things that only stand in for one. */
  enum Look {
    VALUE,
    ABSENT,
    UNREADABLE
  }
}
