package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Tone;
import java.util.List;

/** What a sheet shows. Every call returns at once, with a blank where the answer is not in yet. */
interface Content {
  /** Where a row came from and how it ended. {@code tag} is a word such as "new", or empty. */
  record Lead(String line, Tone outcome, String tag, String help) {
    static final Lead NONE = new Lead("", Tone.NEUTRAL, "", "");
  }

  /** One bar of a column's histogram, and the part of it that fails a rule on that column. */
  record Bar(String label, long rows, long failing) {}

  /** What a header shows beside the name and type; {@code order} is an arrow, or empty. */
  record Heading(String note, String order, boolean filtered, boolean current, List<Bar> bars) {}

  Lead lead(long row);

  Shown cell(long row, Track column);

  Heading heading(Track column);
}
