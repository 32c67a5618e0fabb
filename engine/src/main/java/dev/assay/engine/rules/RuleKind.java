package dev.assay.engine.rules;

import dev.assay.engine.shape.Key;
import java.util.List;
import java.util.function.Function;

/**
 * A shorthand for rules.
 *
 * @param example its settings, for the reference and the editor
 * @param spell turns a valid entry into rules; throws a {@link Failure} where it makes no sense
 */
public record RuleKind<R>(Key key, String example, Function<Written, List<R>> spell) {}
