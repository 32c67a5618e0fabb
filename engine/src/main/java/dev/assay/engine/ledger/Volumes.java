package dev.assay.engine.ledger;

import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/** How many rows a target's runs have read. */
public final class Volumes {
  private Volumes() {}

  /** Those of the ordinary runs that have succeeded since then, latest first. */
  public static List<Long> since(Ledger ledger, Instant then) {
    return LongStream.iterate(
            ledger.recorded().commit(), commit -> commit > 0, commit -> commit - 1)
        .mapToObj(ledger::entry)
        .flatMap(file -> Json.read(ledger.volume(), file, Entry.class).stream())
        .takeWhile(entry -> !Instant.parse(entry.finished()).isBefore(then))
        .filter(entry -> entry.status().equals("ok") && entry.mode().equals("run"))
        .map(entry -> entry.count("source"))
        .toList();
  }
}
