package dev.assay.engine.live;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.bind.ReaderAround;
import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.rel.Space;
import java.util.List;
import java.util.Map;

/**
 * Asks no server again that has refused: a wrong password with each keystroke would lock the
 * account.
 */
final class Refusals extends ReaderAround {
  private final Map<String, String> reasons;

  /** {@code reasons} are by the feed's key. */
  Refusals(Reader reader, Map<String, String> reasons) {
    super(reader);
    this.reasons = reasons;
  }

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
}
