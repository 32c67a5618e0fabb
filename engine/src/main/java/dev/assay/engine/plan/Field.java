package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import dev.assay.engine.types.Reading;
import org.jspecify.annotations.Nullable;

/** A declared column. Its constraints are among the stage's rules. */
public record Field(
    String name, Reading reading, boolean required, @Nullable Mask mask, Span span) {}
