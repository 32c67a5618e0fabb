package dev.assay.engine.ledger;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Severity;
import dev.assay.engine.storage.Volume;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Holds a target's files and entries against the chain of hashes.
 *
 * @param files the number of stored files that were hashed
 * @param entries the hashes of the target's entries
 * @param problems each names a file
 */
public record Verification(int files, Set<String> entries, List<Diagnostic> problems) {
  /** Takes no lock, so that it never turns a run away. */
  public static Verification of(Ledger ledger, Job job) {
    while (true) {
      ledger.volume().refresh();
      State state = ledger.recorded();
      Verification result = of(ledger, state, job);
      if (result.problems.isEmpty() || ledger.recorded().commit() == state.commit()) {
        return result;
      }
    }
  }

  private static Verification of(Ledger ledger, State state, Job job) {
    List<Diagnostic> problems = new ArrayList<>();
    Set<String> entries = new HashSet<>();
    Map<String, String> expected = new TreeMap<>();
    Map<String, String> altered = new TreeMap<>();
    boolean keepsEarlier = true;
    // From the head backwards, where each entry vouches for the one before it.
    String vouched = state.head();
    Set<String> outdated = new HashSet<>();
    for (long number = state.commit(); number > 0; number--) {
      Path file = ledger.entry(number);
      Optional<Diagnostic> broken = check(ledger.volume(), file, vouched, job);
      if (broken.isPresent()) {
        problems.add(broken.get());
        state.files().forEach((name, stored) -> expected.putIfAbsent(name, stored.sha256()));
        break;
      }
      entries.add(vouched);
      Entry entry = Json.read(ledger.volume(), file, Entry.class).orElseThrow();
      Entry.Commit commit = requireNonNull(entry.commit());
      commit.outputs().stream()
          .filter(output -> outdated.add(output.path()))
          .forEach(output -> expected.put(output.path(), output.sha256()));
      outdated.addAll(commit.removed());
      if (keepsEarlier) {
        commit.altered().forEach(name -> altered.put(name, entry.runId()));
      }
      keepsEarlier &= !commit.replaced();
      vouched = commit.previous();
    }
    if (ledger.volume().exists(ledger.entry(state.commit() + 1))) {
      problems.add(problem(ledger.stateFile(), "was removed, or replaced by an older one"));
    }
    expected.forEach(
        (name, sha256) ->
            check(ledger.volume(), ledger.pathOf(name), sha256, job).ifPresent(problems::add));
    altered.forEach(
        (name, run) ->
            problems.add(
                problem(
                    ledger.pathOf(name),
                    "had been changed when the run " + run + " carried its rows over")));
    return new Verification(expected.size(), entries, List.copyOf(problems));
  }

  private static Optional<Diagnostic> check(Volume volume, Path file, String sha256, Job job) {
    job.begin("Checking " + file.getFileName());
    Volume.Item found = volume.find(file).orElse(null);
    if (found == null) {
      return Optional.of(problem(file, "was removed"));
    }
    return Digest.of(volume.fetch(file, found.tag(), job), job).equals(sha256)
        ? Optional.empty()
        : Optional.of(problem(file, "was changed after it was written"));
  }

  public static Diagnostic problem(Path file, String what) {
    return Diagnostic.inData(Severity.ERROR, file.getFileName() + " " + what + ".", file, 1);
  }
}
