package dev.assay.engine.tally;

import dev.assay.engine.eval.RowSet;
import java.util.List;

/** Which rows fail one quarantining rule, and which several. */
final class Overlaps {
  private final long[] once;
  private final long[] several;

  Overlaps(List<RowSet> quarantining) {
    int words = quarantining.stream().mapToInt(set -> set.words().length).max().orElse(0);
    once = new long[words];
    several = new long[words];
    for (RowSet set : quarantining) {
      long[] bits = set.words();
      for (int i = 0; i < bits.length; i++) {
        several[i] |= once[i] & bits[i];
        once[i] |= bits[i];
      }
    }
  }

  /** How many of a rule's failing rows no other rule quarantines. */
  long only(RowSet failing, boolean quarantines) {
    long[] others = quarantines ? several : once;
    long[] bits = failing.words();
    long count = 0;
    for (int i = 0; i < bits.length; i++) {
      count += Long.bitCount(i < others.length ? bits[i] & ~others[i] : bits[i]);
    }
    return count;
  }
}
