package dev.assay.engine.inspect;

import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one row.
 *
 * @param origin null for a row that a query made up
 * @param chapters one for each point that the row reached
 */
public record Story(RowId row, @Nullable Origin origin, Fate fate, List<Chapter> chapters) {
  /**
   * The row at one point.
   *
   * @param row its name there, since a step may have made it from another
   * @param leaves how it goes no further, or {@link Fate#ONWARD}
   * @param rivals the duplicate that beat it, or some of those that it beat
   * @param note anything else that happened, in a sentence; may be empty
   */
  public record Chapter(
      Point.Id point,
      RowId row,
      Fate leaves,
      List<Change> changes,
      List<Rival> rivals,
      List<Verdict> verdicts,
      String note) {
    public boolean isEventful() {
      return leaves != Fate.ONWARD
          || !changes.isEmpty()
          || !rivals.isEmpty()
          || !note.isEmpty()
          || verdicts.stream().anyMatch(Verdict::failed);
    }
  }

  /** A value that a step changed or, where {@code added}, worked out. */
  public record Change(
      String column, @Nullable String before, @Nullable String after, boolean added) {}

  /** Another row with the same key. */
  public record Rival(RowId row, @Nullable Origin origin) {}

  /**
   * A rule's answer.
   *
   * @param clause the rule with the row's values; null where it has no SQL, or was not asked for
   * @param reason why it failed, where the clause does not show it; may be empty
   */
  public record Verdict(Label label, boolean failed, @Nullable Clause clause, String reason) {}
}
