package dev.assay.engine.tally;

import java.util.List;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which rows fail one quarantining rule, and which several. It works on plain words: sets of a few
 * percent of the rows are where Roaring's own operations are slowest, and this runs on every edit.
 */
final class Overlaps {
  private final long[] once;
  private final long[] several;

  Overlaps(List<RoaringBitmap> quarantining) {
    int words =
        quarantining.stream()
            .filter(set -> !set.isEmpty())
            .mapToInt(set -> set.last() / Long.SIZE + 1)
            .max()
            .orElse(0);
    once = new long[words];
    several = new long[words];
    for (RoaringBitmap set : quarantining) {
      long[] bits = BitSetUtil.toLongArray(set);
      for (int i = 0; i < bits.length; i++) {
        several[i] |= once[i] & bits[i];
        once[i] |= bits[i];
      }
    }
  }

  /** How many of a rule's failing rows no other rule quarantines. */
  long only(RoaringBitmap failing, boolean quarantines) {
    long[] others = quarantines ? several : once;
    long[] bits = BitSetUtil.toLongArray(failing);
    long count = 0;
    for (int i = 0; i < bits.length; i++) {
      count += Long.bitCount(i < others.length ? bits[i] & ~others[i] : bits[i]);
    }
    return count;
  }
}
