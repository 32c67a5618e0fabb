package dev.assay.engine.inspect;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a grid shows, and their order.
 *
 * @param search finds cells that are this text or, failing that, hold it; empty for no search
 * @param partial whether the search goes straight to cells that hold the text
 * @param filters the values that pass, by column; an empty optional is null
 * @param watch an expression to show as the first column; empty for none
 */
public record View(
    Subset subset,
    String search,
    boolean partial,
    Map<String, Set<Optional<String>>> filters,
    @Nullable Sort sort,
    String watch) {
  public static final View ALL = new View(Subset.Whole.ALL, "", false, Map.of(), null, "");

  /** Empty values come last either way. */
  public record Sort(String column, boolean descending) {}

  public View of(Subset other) {
    return new View(other, search, partial, filters, sort, watch);
  }

  public View searching(String text, boolean parts) {
    return new View(subset, text, parts, filters, sort, watch);
  }

  /** No values take the column's filter away. */
  public View filtered(String column, Set<Optional<String>> values) {
    Map<String, Set<Optional<String>>> others = new LinkedHashMap<>(filters);
    others.put(column, values);
    others.values().removeIf(Set::isEmpty);
    return new View(subset, search, partial, others, sort, watch);
  }

  public View unfiltered() {
    return new View(subset, "", false, Map.of(), sort, watch);
  }

  public View sorted(@Nullable Sort order) {
    return new View(subset, search, partial, filters, order, watch);
  }

  public View watching(String expression) {
    return new View(subset, search, partial, filters, sort, expression);
  }

  public boolean isNarrowed() {
    return !search.isEmpty() || !filters.isEmpty();
  }
}
