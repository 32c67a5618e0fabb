package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Keys;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Script;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.script.Invocation;
import dev.assay.engine.script.Python;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.trust.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Keeps what came of scripts. Consent is for one attempt on one set of rows, so no edit starts a
 * script by itself, and an undo finds its result again.
 */
final class ScriptResults {
  private final Store store;
  private final Map<String, List<Failure>> failed = new ConcurrentHashMap<>();

  ScriptResults(Store store) {
    this.store = store;
  }

  Space.Read of(Invocation call, Job job) {
    String key = call.key();
    Optional<Space> known = store.space(key);
    if (known.isPresent()) {
      return (Space.Read) known.get();
    }
    List<Failure> failures = failed.computeIfAbsent(key, _ -> new CopyOnWriteArrayList<>());
    Access access = attempt(call, key, failures.size());
    if (!call.permits().allow(access)) {
      throw failures.isEmpty()
          ? Failure.contract(access.withheld())
          : new Failure(
              failures.getLast().kind(),
              Diagnostic.error(failures.getLast().diagnostic().message(), access.span()));
    }
    try {
      return (Space.Read)
          store
              .loads()
              .await(
                  key,
                  "Running " + call.script().title(),
                  job,
                  own -> store.space(key).orElseGet(() -> run(call, key, own)));
    } catch (Failure failure) {
      failures.add(failure);
      // Has the window offer another attempt.
      call.permits().allow(attempt(call, key, failures.size()));
      throw failure;
    }
  }

  private static Access attempt(Invocation call, String key, int number) {
    Script script = call.script();
    return Access.script(script.title(), Keys.of(key, script.limit(), number), script.span());
  }

  private Space run(Invocation call, String key, Session session) {
    Script script = call.script();
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(store.scratchOf(key)), "");
      Path result = folder.resolve("result." + script.format());
      Path work = Files.createDirectory(folder.resolve("work"));
      try {
        Evaluator evaluator = new Evaluator(store, session);
        Map<String, Path> links = new LinkedHashMap<>();
        call.links()
            .forEach(
                (name, link) ->
                    links.put(
                        name, write(evaluator, link, work.resolve("link" + links.size()), script)));
        new Python(call, work, session.job())
            .run(write(evaluator, call.rows(), work.resolve("rows"), script), links, result);
      } finally {
        Folders.discard(work);
      }
      Source source =
          new Source(
              folder,
              result.toString(),
              script.format(),
              null,
              Map.of(),
              null,
              List.of(),
              script.span());
      Intake intake = new Intake(session, Files.createDirectory(folder.resolve("intake")));
      return store.held(Space.Read.of(key, intake.read(source, SourceFiles.list(source)))).space;
    } catch (IOException e) {
      throw Failure.io("exchange rows with " + script.title(), e, script.span());
    }
  }

  private static Path write(Evaluator evaluator, Table table, Path stem, Script script) {
    String select =
        evaluator
            .cluster()
            .map(there -> there.write(table, false, script.span()))
            .map(
                parts ->
                    "SELECT %s FROM read_parquet(%s, hive_partitioning = false)"
                        .formatted(
                            table.names().stream().map(Sql::name).collect(joining(", ")),
                            Sql.files(parts)))
            .orElseGet(() -> evaluator.select(table));
    Path file = Path.of(stem + ".parquet");
    Evaluator.blaming(
        script.span(),
        true,
        () ->
            evaluator
                .session()
                .execute(
                    "COPY (" + select + ") TO " + Sql.text(file.toString()) + " (FORMAT parquet)"));
    return file;
  }
}
