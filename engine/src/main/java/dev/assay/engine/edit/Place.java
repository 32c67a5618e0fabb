package dev.assay.engine.edit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entry of a mapping or an item of a list, known by the way that leads to it. */
public final class Place {
  /** Stands in a path for any item of a list. */
  public static final String ITEM = "-";

  /** How a place was opened, which decides what closes it. */
  enum Form {
    BLOCK,
    BRACKET,
    FLOW_KEY
  }

  final @Nullable Place parent;
  final String key;
  final int column;
  final Form form;

  /** The keys at the top of the whole text, which tell what kind of file it is. */
  final Set<String> topKeys;

  Place(@Nullable Place parent, String key, int column, Form form) {
    this.parent = parent;
    this.key = key;
    this.column = column;
    this.form = form;
    topKeys = parent == null ? new HashSet<>() : parent.topKeys;
    if (parent != null && parent.key.isEmpty() && path().size() == 1) {
      topKeys.add(key);
    }
  }

  /** The keys from the top down, with {@link #ITEM} for each list. */
  public List<String> path() {
    List<String> path = new ArrayList<>();
    for (Place place = this; place != null; place = place.parent) {
      if (!place.key.isEmpty()) {
        path.add(place.key);
      }
    }
    return path.reversed();
  }

  /** The last key of the path; empty at the top and directly within braces. */
  public String key() {
    return key;
  }

  boolean inFlow() {
    return form != Form.BLOCK;
  }
}
