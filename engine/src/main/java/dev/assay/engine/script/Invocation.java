package dev.assay.engine.script;

import dev.assay.engine.core.Keys;
import dev.assay.engine.plan.Script;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Table;
import dev.assay.engine.trust.Permits;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A script, with the rows that it is to be given.
 *
 * @param discreet whether the rows hold values to be masked, which its complaints might quote
 */
public record Invocation(
    Script script, Table rows, Map<String, Table> links, boolean discreet, Permits permits) {
  /** Equal for calls of the same code on the same rows. */
  public String key() {
    Stream<Query.Input> inputs =
        Stream.concat(
            Stream.of(Query.Input.named("", rows)),
            links.entrySet().stream()
                .map(link -> Query.Input.named(link.getKey(), link.getValue())));
    return Keys.of(new Query(script.version(), inputs.toList(), script.span()).key(), discreet);
  }
}
