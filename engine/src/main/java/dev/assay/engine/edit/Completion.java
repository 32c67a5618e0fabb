package dev.assay.engine.edit;

/**
 * Something that could be typed at the caret.
 *
 * @param kind a word or two on what it is, such as "key" or a column's type
 */
public record Completion(String label, String kind, String help, Snippet snippet) {}
