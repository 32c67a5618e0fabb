package dev.assay.engine.inspect;

import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * The values of the last page. An edit to a rule changes only their marks. Any thread may use it.
 */
public final class PageMemory {
  private record Kept(List<Object> key, Map<Integer, Map<Term, String>> values) {}

  private volatile Kept last = new Kept(List.of(), Map.of());

  Map<Integer, Map<Term, String>> values(
      Inspection in, Space space, RoaringBitmap rows, List<Term> terms) {
    List<Object> key = List.of(space.key(), rows, Set.copyOf(terms));
    Kept kept = last;
    if (!kept.key.equals(key)) {
      kept = new Kept(key, in.values(space, rows, terms));
      last = kept;
    }
    return kept.values;
  }
}
