package dev.assay.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

class RowSetTest {
  private final Random random = new Random(7);

  @Test
  void eitherFormCombinesAsBitmapsDo() {
    for (int turn = 0; turn < 200; turn++) {
      RoaringBitmap a = someRows();
      RoaringBitmap b = someRows();

      assertSame(anyForm(a).narrow(anyForm(b), true), RoaringBitmap.and(a, b));
      assertSame(anyForm(a).narrow(anyForm(b), false), RoaringBitmap.andNot(a, b));
      assertSame(RowSet.union(List.of(anyForm(a), anyForm(b))), RoaringBitmap.or(a, b));
      assertThat(anyForm(a).among(b).toArray()).isEqualTo(RoaringBitmap.and(a, b).toArray());
    }
  }

  @Test
  void bitStringsCarryEveryRow() {
    for (int turn = 0; turn < 50; turn++) {
      RoaringBitmap rows = someRows();
      long length = Bits.length(rows.isEmpty() ? 0 : rows.last() + 1L);

      assertSame(Bits.read(Bits.write(BitSetUtil.toLongArray(rows), 0, length)), rows);
    }
  }

  private static void assertSame(RowSet set, RoaringBitmap expected) {
    assertThat(set.count()).isEqualTo(expected.getLongCardinality());
    if (!expected.isEmpty()) {
      assertThat(List.of(set.first(), set.last()))
          .containsExactly(expected.first(), expected.last());
    }
    assertThat(set.bitmap().toArray()).isEqualTo(expected.toArray());
    assertThat(BitSet.valueOf(set.words()).stream().toArray()).isEqualTo(expected.toArray());
  }

  private RowSet anyForm(RoaringBitmap rows) {
    return random.nextBoolean() ? RowSet.of(rows) : RowSet.of(BitSetUtil.toLongArray(rows));
  }

  private RoaringBitmap someRows() {
    double share = List.of(0.0, 0.001, 0.04, 0.9, 1.0).get(random.nextInt(5));
    RoaringBitmap rows = new RoaringBitmap();
    for (int row = random.nextInt(100_000); row >= 0; row--) {
      if (random.nextDouble() < share) {
        rows.add(row);
      }
    }
    return rows;
  }
}
