package dev.assay.engine.core;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A fixed list whose items are found by name, in any letter case. Once it has been searched a few
 * times it keeps an index, as a table may have a thousand columns.
 */
public final class ByName<T> extends AbstractList<T> implements RandomAccess {
  private static final int PLAIN_SEARCHES = 8;

  private final List<T> items;
  private final Function<T, String> name;
  private final AtomicInteger searches = new AtomicInteger();
  private volatile @Nullable Map<String, T> index;

  private ByName(List<T> items, Function<T, String> name) {
    this.items = List.copyOf(items);
    this.name = name;
  }

  /** The list itself where it is one already. */
  public static <T> ByName<T> of(List<T> items, Function<T, String> name) {
    return items instanceof ByName<T> same ? same : new ByName<>(items, name);
  }

  /** The first of that name. */
  public Optional<T> find(String wanted) {
    Map<String, T> known = index;
    if (known == null && searches.incrementAndGet() <= PLAIN_SEARCHES) {
      return items.stream().filter(item -> name.apply(item).equalsIgnoreCase(wanted)).findFirst();
    }
    if (known == null) {
      known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (T item : items) {
        known.putIfAbsent(name.apply(item), item);
      }
      index = known;
    }
    return Optional.ofNullable(known.get(wanted));
  }

  @Override
  public T get(int place) {
    return items.get(place);
  }

  @Override
  public int size() {
    return items.size();
  }
}
