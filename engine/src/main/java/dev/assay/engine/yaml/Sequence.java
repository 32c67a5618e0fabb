package dev.assay.engine.yaml;

import dev.assay.engine.core.Span;
import java.util.List;

/** A list. */
public record Sequence(List<Node> items, Span span) implements Node {}
