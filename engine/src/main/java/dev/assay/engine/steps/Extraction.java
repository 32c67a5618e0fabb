package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.List;
import java.util.regex.Pattern;

/** Takes fields out of free text with regular expressions. */
final class Extraction {
  private static final String MODELS = "Assay extracts with regular expressions only.";

  static final StepKind KIND =
      StepKind.pre(
          "extraction",
          "Takes fields out of a text column with regular expressions, after the pre steps.",
          Shape.block(
                  Key.required(
                      "provider",
                      Shape.choice("regex")
                          .refusing(
                              "openai",
                              "anthropic",
                              "azure_openai",
                              "google",
                              "bedrock",
                              "ollama",
                              "local",
                              "spacy",
                              "rapidocr",
                              "pdfplumber",
                              "unstructured"),
                      "Must be regex."),
                  Key.required("text_column", COLUMN, "The column to search."),
                  Key.required(
                      "patterns",
                      new Shape.Named(TEXT),
                      "Patterns by field. Each gives its first group, or all of the match if it has none."),
                  Key.refused("output_schema", "Declare the fields under model."),
                  Key.refused("redact_pii_before_llm", MODELS).orElse("false"))
              .and(
                  Key.each(
                      Key::refused,
                      MODELS,
                      "preprocessing",
                      "confidence",
                      "fallback_provider",
                      "max_rows_per_run"))
              .and(
                  Key.each(
                      Key::note,
                      "For language models; it has no effect on patterns.",
                      "model",
                      "temperature",
                      "max_tokens",
                      "response_format",
                      "prompt_template",
                      "system_prompt",
                      "context_columns",
                      "batch_size",
                      "concurrency",
                      "retry",
                      "max_cost_per_run",
                      "fallback_model",
                      "pii_fields")),
          "{provider: regex, text_column: note, patterns: {ticket: 'ticket (\\d+)'}}",
          Extraction::apply);

  // An opening bracket that is not escaped, not in a character class, and not of the (?: kind.
  private static final Pattern GROUP =
      Pattern.compile("\\\\.|\\[\\^?]?(?:\\\\.|[^]])*+]|(\\((?!\\?)|\\(\\?P?<)");

  private Extraction() {}

  private static void apply(Settings step, Frame frame) {
    Slot source = frame.column(step.required("text_column"));
    Term text = Stack.asText(source.term());
    step.filledPairs("patterns")
        .forEach(
            (name, pattern) -> {
              int group =
                  GROUP.matcher(pattern.text()).results().anyMatch(part -> part.group(1) != null)
                      ? 1
                      : 0;
              String sql =
                  "nullif(regexp_extract(%s, %s, %d), '')"
                      .formatted(text, Sql.text(pattern.text()), group);
              frame.put(
                  Slot.derived(
                      name.text(),
                      frame.expressions().term(sql, List.of(text), pattern.span()),
                      List.of(source)));
            });
  }
}
