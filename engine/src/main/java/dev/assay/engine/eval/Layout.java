package dev.assay.engine.eval;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which of a flow's terms are stored, so that each conversion is done once. */
public final class Layout {
  /** Reading a column from Parquet this often costs about as much as storing all columns once. */
  private static final int FEW_PASSES = 3;

  /** A verdict takes one byte for each row, and a column about this many. */
  private static final int VERDICTS_PER_COLUMN = 8;

  private final Space space;
  private final Set<Term> worthStoring = new HashSet<>();
  private final Set<Term> stored = new LinkedHashSet<>();
  private final Set<Term> visitedTerms = new HashSet<>();
  private final Set<String> visitedRows = new HashSet<>();

  /** The conditions, and what queries read to choose or to measure rows. */
  private final Set<Term> asked = new LinkedHashSet<>();

  private int passes;

  private Layout(Flow flow, Space space) {
    this.space = space;
    worthStoring.addAll(flow.typed().terms());
    for (Check check : flow.checks()) {
      if (check.original() != null && check.judged().space().key().equals(space.key())) {
        worthStoring.add(check.original().text());
      }
    }
  }

  /**
   * For a preview: the rows as read, and beside them every typed column, which any next edit may
   * need.
   */
  public static void forEditing(Flow flow, Evaluator evaluator) {
    Layout layout = new Layout(flow, flow.typed().space());
    layout.need(flow.typed().without(slot -> flow.stage().lineage().covers(slot.name())).terms());
    Set<Term> typed = Set.copyOf(flow.typed().terms());
    layout.worthStoring.stream()
        .filter(term -> !typed.contains(term))
        .sorted(Comparator.comparing(Term::id))
        .forEach(layout::need);
    evaluator.keep(layout.space, layout.space.terms());
    if (!layout.stored.isEmpty()) {
      evaluator.keep(layout.space, layout.stored);
    }
  }

  /**
   * For a run: one table with just what the flow needs. Rows that only pass through get none. Nor
   * does a Parquet file that is asked only a few questions. One that would not fit in memory gets a
   * table of verdicts alone, and is read again when its rows are written.
   */
  public static void forRun(Flow flow, Evaluator evaluator) {
    evaluator.cluster().ifPresent(cluster -> cluster.expect(flow));
    Layout layout = ofRun(flow, flow.typed().space());
    if (flow.good().rows() instanceof Rows.All
        && flow.good().space() instanceof Space.Made last
        && flow.measures().isEmpty()) {
      last.count().ifPresent(counter -> evaluator.pass(last, counter));
    }
    if (!layout.space.key().equals(flow.source().space().key())
        && evaluator.cluster().isEmpty()
        && flow.source().space() instanceof Space.Read source
        && ofRun(flow, source).passes <= FEW_PASSES) {
      // A step before the types has made new rows of these.
      source.batch().numbered().ifPresent(numbered -> evaluator.tables().scan(source, numbered));
    }
    if (layout.space instanceof Space.Read read
        && evaluator.cluster().isEmpty()
        && read.batch().numbered().isPresent()
        && (layout.passes <= FEW_PASSES || layout.suitsVerdicts(flow, evaluator))) {
      evaluator.tables().scan(read, read.batch().numbered().get());
      if (layout.passes > FEW_PASSES) {
        layout.keepVerdicts(evaluator);
      }
    } else if (layout.passes > 0 && !layout.stored.isEmpty()) {
      evaluator.keep(layout.space, layout.stored, flow.output().terms());
    }
  }

  private static Layout ofRun(Flow flow, Space space) {
    Layout layout = new Layout(flow, space);
    layout.need(flow.output());
    for (Split split : flow.splits()) {
      layout.need(flow.outbound().prepare(split.quarantined()));
      split.checks().forEach(check -> layout.need(check.failures()));
    }
    flow.guards().stream().map(Guard::offenders).forEach(layout::ask);
    flow.measures().stream()
        .flatMap(measure -> Stream.ofNullable(measure.query()))
        .forEach(layout::ask);
    return layout;
  }

  /** Parts and partitions are written one by one, and each would read the file again. */
  private boolean suitsVerdicts(Flow flow, Evaluator evaluator) {
    Target target = flow.stage().target();
    asked.removeIf(term -> term.equals(space.id()) || Terms.isConstant(term));
    return !asked.isEmpty()
        && asked.size() <= VERDICTS_PER_COLUMN * stored.size()
        && (target == null || (!target.isKeyed() && target.partitionBy().isEmpty()))
        && (onlyFeedsAStep(flow)
            || evaluator.count(Rows.all(space)) * stored.size() * Held.BYTES_PER_VALUE
                > 2 * evaluator.memoryLimit());
  }

  /** Whether its columns need no conversion, and a step makes other rows of them. */
  private boolean onlyFeedsAStep(Flow flow) {
    return !flow.good().space().key().equals(space.key())
        && flow.typed().terms().stream()
            .allMatch(term -> term.isStored() || Terms.isConstant(term));
  }

  private void keepVerdicts(Evaluator evaluator) {
    try {
      evaluator.keep(space, asked);
    } catch (Failure _) {
      // They are then worked out one by one, which finds the part of the contract that is at fault.
    }
  }

  private void ask(Query query) {
    need(query);
    query.inputs().stream()
        .filter(input -> input.rows().space().key().equals(space.key()))
        .forEach(input -> asked.addAll(input.columns().values()));
  }

  private void need(Table table) {
    need(table.rows());
    if (table.space().key().equals(space.key())) {
      need(table.terms());
      need(table.file());
    }
  }

  private void need(Query query) {
    for (Query.Input input : query.inputs()) {
      need(input.rows());
      if (input.rows().space().key().equals(space.key())) {
        passes++;
        need(input.columns().values());
      }
    }
  }

  private void need(Rows rows) {
    if (!visitedRows.add(rows.key())) {
      return;
    }
    need(Rows.all(rows.space()));
    boolean own = rows.space().key().equals(space.key());
    switch (rows) {
      case Rows.All all when !own && all.space() instanceof Space.Derived derived ->
          need(derived.query());
      case Rows.All _ -> {}
      case Rows.Where where when own -> {
        passes++;
        need(where.condition());
        asked.add(where.condition());
      }
      case Rows.Where _ -> {}
      case Rows.Selected selected -> ask(selected.query());
      case Rows.Any any -> any.sets().forEach(this::need);
      case Rows.Narrowed narrowed ->
          Stream.of(narrowed.from(), narrowed.other()).forEach(this::need);
    }
  }

  private void need(Collection<Term> terms) {
    terms.forEach(this::need);
  }

  private void need(Term term) {
    if (!visitedTerms.add(term) || term.equals(space.id()) || Terms.isConstant(term)) {
      return;
    }
    if (term.isStored() || worthStoring.contains(term)) {
      stored.add(term);
    } else {
      need(term.inputs());
    }
  }
}
