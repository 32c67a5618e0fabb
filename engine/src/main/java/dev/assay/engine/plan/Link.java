package dev.assay.engine.plan;

import dev.assay.engine.intake.Source;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reference rows that SQL, joins and rules reach by name.
 *
 * @param columns those to keep; empty for all
 */
public record Link(String name, Source source, List<Scalar> columns, @Nullable SqlText filter) {}
