package dev.assay.engine.ledger;

import java.util.List;

/**
 * A file that a commit wrote.
 *
 * @param modified in milliseconds
 * @param segments which commits its rows came with, in the file's order
 */
public record StoredFile(long size, long modified, String sha256, List<Segment> segments) {
  /** Consecutive rows of one commit. */
  public record Segment(long commit, long rows) {}

  /** The number of leading rows that came with this commit or before. */
  public long rowsUpTo(long commit) {
    return segments.stream()
        .filter(segment -> segment.commit <= commit)
        .mapToLong(Segment::rows)
        .sum();
  }

  public long rows() {
    return rowsUpTo(Long.MAX_VALUE);
  }

  public long lastCommit() {
    return segments.stream().mapToLong(Segment::commit).max().orElse(0);
  }
}
