package dev.assay.engine.bind;

import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.script.Invocation;
import java.util.List;
import java.util.Set;

/** Reads files, or remembers having read them. */
public interface Reader {
  Space.Read read(Source source, List<SourceFile> files);

  /** The columns, in lower case, that the files say were masked when they were written. */
  Set<String> maskedColumns(Space.Read read);

  /** The SHA-256 of a file. */
  String hash(SourceFile file);

  /** The first column of a query's rows, for the few things that only the data can tell. */
  List<String> answer(Query query);

  /** The rows that a script returns. */
  Space.Read run(Invocation call);
}
