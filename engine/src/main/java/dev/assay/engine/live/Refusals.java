package dev.assay.engine.live;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Space;
import dev.assay.engine.script.Invocation;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Asks no server again that has refused: a wrong password with each keystroke would lock the
 * account.
 *
 * @param reasons by the feed's key
 */
record Refusals(Reader reader, Map<String, String> reasons) implements Reader {
  @Override
  public Space.Read read(Source source, List<SourceFile> files) {
    Feed feed = source.feed();
    String known = feed == null ? null : reasons.get(feed.key());
    if (known != null) {
      throw Failure.resource(known, source.span());
    }
    try {
      return reader.read(source, files);
    } catch (Failure failure) {
      if (feed != null && failure.kind() == Failure.Kind.RESOURCE) {
        reasons.put(feed.key(), failure.diagnostic().message());
      }
      throw failure;
    }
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
