package dev.assay.engine.eval;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Row numbers, in the form that is quickest to combine. Roaring's own operations are slowest on
 * sets of a few percent of the rows, which is what rules give, so those stay plain words until
 * someone wants to look into them.
 */
public final class RowSet {
  private final long count;
  private final long @Nullable [] dense;
  private volatile @Nullable RoaringBitmap bitmap;

  private RowSet(long count, long @Nullable [] dense, @Nullable RoaringBitmap bitmap) {
    this.count = count;
    this.dense = dense;
    this.bitmap = bitmap;
  }

  static RowSet of(RoaringBitmap bitmap) {
    return new RowSet(bitmap.getLongCardinality(), null, bitmap);
  }

  /** With less than one row to eight words, the words would be mostly waste. */
  static RowSet of(long[] words) {
    long count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count * 8 > words.length
        ? new RowSet(count, words, null)
        : new RowSet(count, null, BitSetUtil.bitmapOf(words));
  }

  static RowSet union(List<RowSet> sets) {
    long[] union = new long[0];
    for (RowSet set : sets) {
      long[] words = set.words();
      union = words.length > union.length ? Arrays.copyOf(union, words.length) : union;
      for (int i = 0; i < words.length; i++) {
        union[i] |= words[i];
      }
    }
    return of(union);
  }

  public long count() {
    return count;
  }

  /** One bit for each row, the first row's being the lowest. It must not be changed. */
  public long[] words() {
    return dense != null ? dense : BitSetUtil.toLongArray(bitmap());
  }

  /** The lowest number of a set that has any. */
  int first() {
    long[] words = dense;
    if (words == null) {
      return bitmap().first();
    }
    int word = 0;
    while (words[word] == 0) {
      word++;
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(words[word]);
  }

  /** The highest number of a set that has any. */
  int last() {
    long[] words = dense;
    if (words == null) {
      return bitmap().last();
    }
    int word = words.length - 1;
    while (words[word] == 0) {
      word--;
    }
    return (word + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(words[word]);
  }

  RoaringBitmap bitmap() {
    RoaringBitmap known = bitmap;
    if (known == null) {
      known = BitSetUtil.bitmapOf(requireNonNull(dense));
      bitmap = known;
    }
    return known;
  }

  RoaringBitmap among(RoaringBitmap few) {
    long[] words = dense;
    return words == null
        ? RoaringBitmap.and(bitmap(), few)
        : RoaringBitmap.bitmapOf(
            few.stream()
                .filter(
                    row ->
                        row / Long.SIZE < words.length && (words[row / Long.SIZE] >>> row & 1) != 0)
                .toArray());
  }

  /** The rows that are, or are not, in {@code other}. */
  RowSet narrow(RowSet other, boolean inside) {
    if (count == 0 || other.count == 0) {
      return inside && count > 0 ? other : this;
    }
    long[] own = words();
    long[] others = other.words();
    int shared = Math.min(own.length, others.length);
    long[] rest = Arrays.copyOf(own, inside ? shared : own.length);
    long flip = inside ? 0 : -1;
    for (int i = 0; i < shared; i++) {
      rest[i] &= others[i] ^ flip;
    }
    return of(rest);
  }

  /** At most what it takes in memory, in both forms. */
  long bytes() {
    return dense != null ? 2L * Long.BYTES * dense.length : bitmap().getLongSizeInBytes();
  }
}
