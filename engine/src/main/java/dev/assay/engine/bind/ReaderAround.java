package dev.assay.engine.bind;

import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.script.Invocation;
import java.util.List;
import java.util.Set;

/** A reader that has a say in what another one reads, and leaves all else to it. */
public abstract class ReaderAround implements Reader {
  protected final Reader reader;

  protected ReaderAround(Reader reader) {
    this.reader = reader;
  }

  @Override
  public Set<String> maskedColumns(Space.Read read) {
    return reader.maskedColumns(read);
  }

  @Override
  public String hash(SourceFile file) {
    return reader.hash(file);
  }

  @Override
  public List<String> answer(Query query) {
    return reader.answer(query);
  }

  @Override
  public Space.Read run(Invocation call) {
    return reader.run(call);
  }
}
