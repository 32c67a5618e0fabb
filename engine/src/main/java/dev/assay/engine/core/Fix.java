package dev.assay.engine.core;

/** An edit of the contract's text that would clear a diagnostic. */
public record Fix(String label, Span span, String replacement) {}
