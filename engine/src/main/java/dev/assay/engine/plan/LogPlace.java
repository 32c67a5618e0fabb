package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import java.nio.file.Path;

/** The DuckDB file and the table in which a stage's runs are logged. */
public record LogPlace(Path file, String table, Span span) {}
