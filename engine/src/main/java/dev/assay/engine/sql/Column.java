package dev.assay.engine.sql;

/** A column's name, and its type as DuckDB spells it. */
public record Column(String name, String type) {}
