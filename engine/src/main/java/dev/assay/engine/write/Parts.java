package dev.assay.engine.write;

import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.StoredFile;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.rel.Table;
import java.nio.file.Path;
import java.util.List;

/** Takes the files that a folder gains and loses in a commit. */
public interface Parts {
  /** The columns that a file holds. */
  Table inFile(Table rows);

  /** Without segments, the part has no rows. */
  void add(Path staged, Path part, List<StoredFile.Segment> segments);

  /** Adds a part that holds what is left of another. */
  void succeed(SourceFile file, Path staged, Path part, List<StoredFile.Segment> segments);

  void remove(SourceFile file);

  /** A folder whose files are all there is to it. */
  record Plain(Transaction transaction) implements Parts {
    @Override
    public Table inFile(Table rows) {
      return rows;
    }

    @Override
    public void add(Path staged, Path part, List<StoredFile.Segment> segments) {
      transaction.put(staged, part, segments);
    }

    @Override
    public void succeed(
        SourceFile file, Path staged, Path part, List<StoredFile.Segment> segments) {
      add(staged, part, segments);
    }

    @Override
    public void remove(SourceFile file) {
      transaction.remove(file.path());
    }
  }
}
