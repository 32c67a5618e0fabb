package dev.assay.engine.run;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Blend;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import dev.assay.engine.write.Staging;
import dev.assay.engine.write.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stores one stage's outcome. The rows that the files really got must account for every row that
 * was read before any file takes its place. Past a failed gate, the target stays as it is.
 */
record Commit(
    Outcome outcome,
    Target target,
    boolean rebuild,
    Pipeline pipeline,
    Evaluator evaluator,
    Stamp stamp) {
  void perform() {
    Counts counted = outcome.counts();
    boolean passes = outcome.gates().isEmpty();
    try (Staging staging = new Staging(target.span())) {
      long malformed = malformed(staging);
      long quarantined =
          quarantine(
              staging, passes && (rebuild || target.strategy() == Target.Strategy.OVERWRITE));
      long good = passes ? good(staging) : counted.good();
      Counts stored =
          new Counts(
              counted.source(),
              malformed,
              counted.deduplicated(),
              counted.filtered(),
              counted.reshaped(),
              counted.total(),
              good,
              quarantined);
      if (!stored.addUp()) {
        throw Failure.resource(
            "The rows do not add up, so nothing was written. Did a file change meanwhile? "
                + stored,
            target.span());
      }
      evaluator.session().job().check();
      staging.commit();
    }
  }

  private Flow flow() {
    return outcome.flow();
  }

  /** Each of these gives the number of this run's rows that it staged. */
  private long good(Staging staging) {
    Blend blend = pipeline.blend(flow(), target, rebuild);
    for (Guard guard : blend.guards()) {
      Optional<Diagnostic> offence = Tally.offence(guard, flow(), evaluator);
      if (offence.isPresent()) {
        throw new Failure(Failure.Kind.DATA, offence.get());
      }
    }
    if (blend.all().columns().isEmpty()) {
      return 0;
    }
    Place place = new Place(target.path());
    boolean untouched =
        blend
            .kept()
            .filter(
                kept ->
                    kept.rows() instanceof Rows.All
                        && kept.terms().stream().allMatch(Term::isStored))
            .isPresent();
    if (place.isFolder() && untouched) {
      return outcome.counts().good() == 0 ? 0 : write(staging, place, blend.batch());
    }
    return replace(staging, place, blend.all())
        - blend.kept().map(kept -> evaluator.count(kept.rows())).orElse(0L);
  }

  private long quarantine(Staging staging, boolean overwritten) {
    Place place = new Place(target.quarantine());
    Optional<Table> stored = pipeline.stored(place, target.span());
    List<Table> parts = new ArrayList<>();
    stored.ifPresent(table -> parts.add(Quarantine.earlier(table, flow(), target, overwritten)));
    List<Split> splits =
        flow().splits().stream()
            .filter(split -> evaluator.count(split.quarantined().rows()) > 0)
            .toList();
    if (!splits.isEmpty()) {
      parts.add(Quarantine.entries(flow(), splits));
    }
    return parts.isEmpty()
        ? 0
        : replace(staging, place, Stack.of(parts, target.span()))
            - stored.map(table -> evaluator.count(table.rows())).orElse(0L);
  }

  private long malformed(Staging staging) {
    if (outcome.counts().malformed() == 0) {
      return 0;
    }
    Optional<Table> stored = pipeline.stored(new Place(target.malformed()), target.span());
    // A record that cannot be taken apart cannot be masked either.
    String columns = flow().stage().masks() ? "* REPLACE (NULL::VARCHAR AS text)" : "*";
    String query =
        Stream.concat(
                stored.map(evaluator::select).stream(),
                flow().reads().stream().map(read -> read.batch().malformedSelect()))
            .map(part -> "SELECT " + columns + " FROM (" + part + ")")
            .collect(joining(" UNION ALL BY NAME "));
    return TableWriter.write(evaluator, query, staging.stage(target.malformed()), target.span())
        - stored.map(table -> evaluator.count(table.rows())).orElse(0L);
  }

  private long replace(Staging staging, Place place, Table rows) {
    if (place.isFolder()) {
      place.files(target.span()).forEach(file -> staging.remove(file.path()));
    }
    return write(staging, place, rows);
  }

  private long write(Staging staging, Place place, Table rows) {
    evaluator.session().job().begin("Writing " + place.path().getFileName());
    Path file = staging.stage(place.fileFor(stamp.time(), stamp.runId()));
    return TableWriter.write(evaluator, rows, file, Target.isCsv(place.path()), target.span());
  }
}
