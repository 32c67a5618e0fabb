package dev.assay.engine.intake;

import static java.util.stream.Collectors.toSet;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The columns of a batch, in the order met. Names match whatever their case and padding. */
final class Columns {
  private static final Pattern PADDING =
      Pattern.compile(
          "^[\\s\\p{Z}\\uFEFF\\u200B]++|(?<![\\s\\p{Z}\\uFEFF\\u200B])[\\s\\p{Z}\\uFEFF\\u200B]++$");

  private final Map<String, String> declared = new HashMap<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private final List<String> names = new ArrayList<>();
  private final BitSet named = new BitSet();

  Columns(List<String> declaredNames) {
    declaredNames.forEach(name -> declared.putIfAbsent(folded(name), name));
  }

  static String folded(String name) {
    return Normalizer.normalize(stripped(name), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** The folded names that the contract expects. */
  Set<String> declared() {
    return declared.keySet();
  }

  List<String> names() {
    return names;
  }

  /** Whether a file gave the column its name. One that none did is dropped if it stays empty. */
  boolean isNamed(int column) {
    return named.get(column);
  }

  void dropIfEmpty(int column) {
    named.clear(column);
  }

  /** The column of a name, added if it is new. */
  int of(String name, long line) {
    int column = add(name, line);
    named.set(column);
    return column;
  }

  /** A column of its own for each name of a header, be it blank or repeated. */
  int[] place(List<String> header, long line) {
    Set<String> written = header.stream().map(Columns::folded).collect(toSet());
    Set<String> used = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    int[] columns = new int[header.size()];
    for (int i = 0; i < columns.length; i++) {
      String own = stripped(header.get(i));
      String base = own.isEmpty() ? "column_" + (i + 1) : own;
      String name = base;
      while ((!name.equals(own) && written.contains(folded(name))) || !used.add(folded(name))) {
        name = base + "_" + (repeats.merge(folded(base), 1, Integer::sum) + 1);
      }
      columns[i] = own.isEmpty() ? add(name, line) : of(name, line);
    }
    return columns;
  }

  /** A new column for a name that is taken. */
  int another(String name, long line) {
    int number = 2;
    while (indexes.containsKey(folded(name + "_" + number))) {
      number++;
    }
    return of(name + "_" + number, line);
  }

  private int add(String name, long line) {
    String folded = folded(name);
    Integer known = indexes.get(folded);
    if (known != null) {
      return known;
    }
    if (names.size() == Limits.COLUMNS) {
      throw Limits.manyColumns(line);
    }
    indexes.put(folded, names.size());
    names.add(declared.getOrDefault(folded, stripped(name)));
    return names.size() - 1;
  }

  // No SQL name can hold a NUL.
  private static String stripped(String name) {
    return PADDING.matcher(name.replace('\0', ' ')).replaceAll("");
  }
}
