package dev.assay.engine.plan;

import org.jspecify.annotations.Nullable;

/**
 * A condition on each row. Shorthands and field constraints are all spelt out as SQL.
 *
 * @param sql null where a diagnostic says what is wrong with the rule
 * @param phase null where it runs as soon as its columns exist
 * @param field the field that implies it
 */
public record Rule(
    Label label,
    @Nullable SqlText sql,
    @Nullable Phase phase,
    boolean allowNull,
    @Nullable String field) {}
