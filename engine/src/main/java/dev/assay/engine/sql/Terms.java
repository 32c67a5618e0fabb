package dev.assay.engine.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Renders terms as one query, in which each is computed once. */
public final class Terms {
  private static final Pattern ID = Pattern.compile("\\b[st][0-9a-f]{20}\\b");

  private Terms() {}

  /**
   * A relation that has every column of {@code from} and every wanted term, under its id.
   *
   * @param from a table name or a bracketed query
   * @param present the terms that {@code from} already holds
   */
  public static String over(String from, Set<Term> present, Collection<Term> wanted) {
    Map<Term, Integer> depths = new HashMap<>();
    List<List<Term>> layers = new ArrayList<>();
    wanted.forEach(term -> place(term, present, depths, layers));
    String relation = from;
    for (List<Term> layer : layers) {
      String added = layer.stream().map(term -> term.sql() + " AS " + term).collect(joining(", "));
      relation = "(SELECT *, " + added + " FROM " + relation + ")";
    }
    return relation;
  }

  /** The terms that the wanted ones need and {@code present} lacks, the wanted ones included. */
  public static Set<Term> missing(Set<Term> present, Collection<Term> wanted) {
    Set<Term> missing = new LinkedHashSet<>();
    Deque<Term> open = new ArrayDeque<>(wanted);
    while (!open.isEmpty()) {
      Term term = open.pop();
      if (!present.contains(term) && missing.add(term)) {
        open.addAll(term.inputs());
      }
    }
    return missing;
  }

  /** A term as one expression, for places where no query can be layered below it. */
  public static String inline(Term term, Term leaf, String leafSql) {
    if (term.equals(leaf)) {
      return leafSql;
    }
    // In one pass, since what is put in may hold the user's text.
    Map<String, Term> inputs =
        term.inputs().stream().collect(Collectors.toMap(Term::id, input -> input));
    return "("
        + ID.matcher(term.sql())
            .replaceAll(
                id -> {
                  Term input = inputs.get(id.group());
                  return Matcher.quoteReplacement(
                      input == null ? id.group() : inline(input, leaf, leafSql));
                })
        + ")";
  }

  /** Whether the term has one value in all rows. */
  public static boolean isConstant(Term term) {
    return missing(Set.of(), List.of(term)).stream().noneMatch(Term::isStored);
  }

  private static int place(
      Term term, Set<Term> present, Map<Term, Integer> depths, List<List<Term>> layers) {
    if (present.contains(term)) {
      return 0;
    }
    Integer known = depths.get(term);
    if (known != null) {
      return known;
    }
    int below = 0;
    for (Term input : term.inputs()) {
      below = Math.max(below, place(input, present, depths, layers));
    }
    if (below == layers.size()) {
      layers.add(new ArrayList<>());
    }
    layers.get(below).add(term);
    depths.put(term, below + 1);
    return below + 1;
  }
}
