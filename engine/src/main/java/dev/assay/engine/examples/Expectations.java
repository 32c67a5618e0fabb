package dev.assay.engine.examples;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Table;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Yaml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Holds what became of a test's rows against its {@code expect}. */
record Expectations(Settings expect, Observed seen) {
  /** Each way in which they differ, as a sentence. */
  List<String> unmet() {
    if (expect.block().keys().stream().noneMatch(key -> expect.has(key.name()))) {
      throw Failure.contract(
          "It expects nothing. Give it quarantined_by, good or rows.", expect.span());
    }
    List<String> unmet = new ArrayList<>(rules());
    seen.counts()
        .forEach(
            (name, count) ->
                expect
                    .number(name)
                    .filter(wanted -> wanted.longValue() != count)
                    .ifPresent(wanted -> unmet.add(miscounted(wanted, name, count))));
    if (expect.has("rows")) {
      unmet.addAll(rows());
    }
    return unmet;
  }

  private List<String> rules() {
    List<String> known = seen.outcome().rules().stream().map(rule -> rule.label().name()).toList();
    List<String> wanted = expect.texts("quarantined_by");
    List<String> unmet = new ArrayList<>();
    for (String rule : wanted) {
      if (!known.contains(rule)) {
        unmet.add(Nearest.unknown("rule", rule, Span.NONE, known).message());
      } else if (!seen.quarantinedBy().contains(rule)) {
        unmet.add(rule + " quarantined no row." + blame());
      }
    }
    boolean counted = Stream.of("good", "quarantined", "rows").anyMatch(expect::has);
    if (unmet.isEmpty() && !wanted.isEmpty() && !counted && !seen.good().isEmpty()) {
      unmet.add(
          "Not every row was quarantined. If that is meant, add good: " + seen.good().size() + ".");
    }
    if (wanted.isEmpty() && expect.has("quarantined_by") && !seen.quarantinedBy().isEmpty()) {
      unmet.add("Expected no row to be quarantined." + blame());
    }
    return unmet;
  }

  private List<String> rows() {
    // The fullest go first, so that a vaguer one does not take their match.
    List<Mapping> wanted =
        Example.rowsOf(expect).stream()
            .sorted(Comparator.comparingInt(row -> -row.entries().size()))
            .toList();
    if (wanted.size() != seen.good().size()) {
      return List.of(miscounted(wanted.size(), "good", seen.good().size()));
    }
    Table output = seen.outcome().flow().output();
    wanted.forEach(row -> row.entries().forEach(cell -> output.column(cell.key())));
    List<Integer> free = new ArrayList<>(IntStream.range(0, wanted.size()).boxed().toList());
    List<Mapping> unmatched = new ArrayList<>();
    for (Mapping row : wanted) {
      free.stream()
          .filter(index -> differing(row, index).isEmpty())
          .findFirst()
          .ifPresentOrElse(free::remove, () -> unmatched.add(row));
    }
    return unmatched.stream()
        .map(
            row ->
                free.stream()
                    .map(index -> differing(row, index))
                    .min(Comparator.comparingInt(List::size))
                    .orElseThrow())
        .map(differences -> "Expected " + String.join("; ", differences) + ".")
        .toList();
  }

  private List<String> differing(Mapping row, int index) {
    Flow flow = seen.outcome().flow();
    List<String> differences = new ArrayList<>();
    for (Mapping.Entry cell : row.entries()) {
      String stored = seen.stored().get(index).get(cell.name());
      if (!same(cell, stored, flow.output())
          && !same(cell, seen.good().get(index).get(cell.name()), flow.good())) {
        differences.add(
            cell.name()
                + " to be "
                + Bench.json(cell.value())
                + ", but got "
                + JsonMapper.shared().writeValueAsString(stored));
      }
    }
    return differences;
  }

  private static boolean same(Mapping.Entry cell, @Nullable String got, Table table) {
    Node wanted = cell.value();
    if (got == null || wanted.isNull()) {
      return got == null && wanted.isNull();
    }
    if (!(wanted instanceof Scalar scalar)) {
      return got.matches("(?s)[\\[{].*")
          && Bench.json(wanted).equals(Bench.json(Yaml.parse(got, _ -> {})));
    }
    boolean text = table.find(cell.name()).map(slot -> slot.term().isText()).orElse(true);
    return text ? got.equals(scalar.text()) : plain(got).equals(plain(scalar.text()));
  }

  /** One spelling for the ways in which a number, a truth value or a time can be written. */
  private static String plain(String value) {
    return value.matches("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?")
        ? new BigDecimal(value).stripTrailingZeros().toString()
        : value
            .toLowerCase(Locale.ROOT)
            .replaceFirst("(?<=\\d)t", " ")
            .replaceFirst("(z|\\+00(:00)?)$", "")
            .replaceFirst(" 00:00:00$", "");
  }

  private String miscounted(Number wanted, String fate, long count) {
    return "Expected " + wanted + " " + fate + ", but got " + count + "." + blame();
  }

  private String blame() {
    return seen.quarantinedBy().isEmpty()
        ? ""
        : " Quarantined by " + String.join(", ", seen.quarantinedBy()) + ".";
  }
}
