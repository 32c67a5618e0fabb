package dev.assay.spark;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.spark.client.Server;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts sets of rows. One query counts a space's rows by the atoms that they are in, and every
 * figure over those atoms is then a sum.
 */
final class Census {
  private static final int FLAGS_A_WORD = 62;

  /** How many rows there are of each kind, and which kinds each set has. */
  private record Kinds(List<Long> rows, Map<String, BitSet> sets) {}

  private final Spaces spaces;
  private final Server server;
  private final Map<String, List<Rows>> expected = new HashMap<>();
  private final Map<String, List<Kinds>> counted = new HashMap<>();

  Census(Spaces spaces, Server server) {
    this.spaces = spaces;
    this.server = server;
  }

  void expect(Rows atom) {
    expected.computeIfAbsent(atom.space().key(), _ -> new ArrayList<>()).add(atom);
  }

  long count(Rows rows) {
    Space space = rows.space();
    if (rows.isNone()) {
      return 0;
    }
    if (rows instanceof Rows.All) {
      return size(space);
    }
    Collection<Rows> atoms = Sets.atoms(List.of(rows));
    List<Kinds> known = counted.computeIfAbsent(space.key(), _ -> new ArrayList<>());
    Kinds kinds =
        known.stream()
            .filter(each -> atoms.stream().map(Rows::key).allMatch(each.sets::containsKey))
            .findFirst()
            .orElse(null);
    if (kinds == null) {
      List<Rows> all = new ArrayList<>(requireNonNullElse(expected.remove(space.key()), List.of()));
      all.addAll(atoms);
      kinds = blamingEach(space, List.copyOf(Sets.atoms(all)));
      known.add(kinds);
    }
    List<Long> each = kinds.rows;
    return Sets.members(rows, kinds.sets, each.size()).stream().mapToLong(each::get).sum();
  }

  private long size(Space space) {
    return switch (space) {
      case Space.Read read -> read.batch().rows();
      case Space.Stacked stacked ->
          stacked.query().inputs().stream().mapToLong(input -> count(input.rows())).sum();
      case Space.Made made -> spaces.size(made);
    };
  }

  private Kinds blamingEach(Space space, List<Rows> atoms) {
    try {
      return kinds(space, atoms, Span.NONE);
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.DATA) {
        for (Rows atom : atoms) {
          var _ =
              kinds(
                  space,
                  List.of(atom),
                  atom instanceof Rows.Where where ? where.blame() : Span.NONE);
        }
      }
      throw failure;
    }
  }

  private Kinds kinds(Space space, List<Rows> atoms, Span blame) {
    if (size(space) == 0 || atoms.isEmpty()) {
      return new Kinds(
          List.of(size(space)),
          atoms.stream().collect(Collectors.toMap(Rows::key, _ -> new BitSet())));
    }
    Relation flags = Spaces.blaming(blame, () -> spaces.select(Rows.all(space), List.of(), atoms));
    List<String> words = words(flags.columns());
    String names =
        IntStream.range(0, words.size()).mapToObj(word -> "w" + word).collect(joining(", "));
    List<String> lines =
        server.run(
            "SELECT concat_ws(' ', count(*), %s) FROM (SELECT %s FROM %s) GROUP BY %1$s"
                .formatted(names, String.join(", ", words), flags.from()),
            blame);
    long[][] table =
        lines.stream()
            .map(line -> Stream.of(line.split(" ", -1)).mapToLong(Long::parseLong).toArray())
            .toArray(long[][]::new);
    Map<String, BitSet> sets = new HashMap<>();
    for (int atom = 0; atom < atoms.size(); atom++) {
      BitSet members = new BitSet();
      for (int kind = 0; kind < table.length; kind++) {
        members.set(kind, (table[kind][1 + atom / FLAGS_A_WORD] >> (atom % FLAGS_A_WORD) & 1) == 1);
      }
      sets.put(atoms.get(atom).key(), members);
    }
    return new Kinds(Stream.of(table).map(kind -> kind[0]).toList(), sets);
  }

  /** The flags as bits of the numbers w0, w1 and so on. */
  private static List<String> words(List<Value> flags) {
    List<String> words = new ArrayList<>();
    for (List<Value> word : flags.stream().gather(Gatherers.windowFixed(FLAGS_A_WORD)).toList()) {
      words.add(
          IntStream.range(0, word.size())
              .mapToObj(bit -> "IF(%s, %dL, 0L)".formatted(word.get(bit), 1L << bit))
              .collect(joining(" | ", "", " AS w" + words.size())));
    }
    return words;
  }
}
