package dev.assay.engine.rules;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Label;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One of a contract's lists of rules, whose entries are SQL or a shorthand.
 *
 * @param entry the shape of an entry
 * @param sql spells an entry that has SQL
 * @param broken stands for an entry that has a diagnostic, so that it shows as "cannot evaluate"
 */
public record RuleList<R>(
    Shape.Block entry,
    List<RuleKind<R>> kinds,
    Function<Written, R> sql,
    Function<Label, R> broken) {

  static <R> RuleList<R> of(
      Shape.Block plain,
      List<RuleKind<R>> kinds,
      Function<Written, R> sql,
      Function<Label, R> broken) {
    return new RuleList<>(
        plain.and(kinds.stream().map(RuleKind::key).toList()), kinds, sql, broken);
  }

  public List<R> read(Settings written, Consumer<Diagnostic> problems) {
    try {
      if (written.isValid()) {
        return spell(written);
      }
    } catch (Failure failure) {
      problems.accept(failure.diagnostic());
    }
    return List.of(
        broken.apply(new Written(written, written).label(nameless(written), Label.CORRECTNESS)));
  }

  static String nameless(Settings written) {
    return "rule_on_line_" + written.span().line();
  }

  private List<R> spell(Settings written) {
    List<RuleKind<R>> used = kinds.stream().filter(kind -> written.has(kind.key().name())).toList();
    if (used.size() + (written.has("sql") ? 1 : 0) != 1) {
      String names = kinds.stream().map(kind -> kind.key().name()).collect(joining(", "));
      throw Failure.contract(
          used.isEmpty()
              ? "A rule needs sql, or one of " + names + "."
              : "Write each rule as an item of its own, with a dash.",
          written.span());
    }
    if (used.isEmpty()) {
      return List.of(sql.apply(new Written(written, written)));
    }
    for (Key bound : Written.BOUNDS) {
      if (written.has(bound.name())) {
        throw Failure.contract(
            bound.name() + " goes with sql, not with a shorthand.", written.spanOf(bound.name()));
      }
    }
    Key key = used.getFirst().key();
    List<Settings> each =
        key.shape() instanceof Shape.Many
            ? written.blocks(key.name())
            : List.of(written.block(key.name()));
    return each.stream()
        .flatMap(own -> used.getFirst().spell().apply(new Written(written, own)).stream())
        .toList();
  }
}
