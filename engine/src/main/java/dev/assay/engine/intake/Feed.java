package dev.assay.engine.intake;

import dev.assay.engine.duck.Session;
import java.nio.file.Path;

/** Rows that come from no file, such as those of a database. */
public interface Feed {
  /** Equal for feeds that give the same rows. */
  String key();

  /** What lineage and messages call it. */
  String name();

  /** Up to about {@code records} rows. {@code scratch} stays for as long as the batch is used. */
  Batch read(Session session, Path scratch, long records);
}
