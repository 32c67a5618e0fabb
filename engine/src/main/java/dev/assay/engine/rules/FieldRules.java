package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.LINK;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The rules that a field's constraints imply. All but {@code required} let an empty value pass. */
public final class FieldRules {
  public static final List<Key> KEYS =
      List.of(
          Key.flag("required", false, "Whether a row needs a value here."),
          Key.flag("nullable", true, "false means the same as required: true."),
          Key.optional("min", TEXT, "The least number or date."),
          Key.optional("max", TEXT, "The greatest number or date."),
          Key.optional("accepted_values", Shape.TEXTS, "The only values that pass."),
          Key.optional("max_length", COUNT, "The most characters that pass."),
          Key.optional(
              "foreign_key",
              Shape.block(
                      Key.required("contract", LINK, "The link to look in.").alias("reference"),
                      Key.required("column", TEXT, "The link's column."))
                  .and(Written.LABELS),
              "The value must be a key of a link."),
          Key.optional(
              "rules",
              new Shape.Many(RowRules.LIST.entry()),
              "Row rules that belong with this field."));

  private FieldRules() {}

  public static boolean isRequired(Settings field) {
    return field.flag("required") || !field.flag("nullable");
  }

  /** The rule {@code <column>_required}. */
  public static Rule required(Scalar column, Span span) {
    return implied(
        column,
        Label.error(column.text() + "_required", Label.COMPLETENESS, span),
        RowRules.present(SqlText.at(span), column),
        false);
  }

  /** {@code field} must be valid. */
  public static List<Rule> of(
      Settings field, boolean enforceRequired, Consumer<Diagnostic> problems) {
    Scalar name = field.required("name");
    SqlText sql = SqlText.at(field.span());
    Function<String, Label> label =
        suffix -> Label.error(name.text() + suffix, Label.CORRECTNESS, field.span());
    List<Rule> rules = new ArrayList<>();
    if (enforceRequired && isRequired(field)) {
      rules.add(required(name, field.span()));
    }
    if (field.has("min") || field.has("max")) {
      rules.add(
          implied(name, label.apply("_range"), RowRules.within(sql, name, field, true), true));
    }
    if (!field.list("accepted_values").isEmpty()) {
      rules.add(
          implied(
              name,
              label.apply("_accepted_values"),
              RowRules.oneOf(sql, name, field, "accepted_values"),
              true));
    }
    field
        .number("max_length")
        .ifPresent(
            most ->
                rules.add(
                    implied(
                        name,
                        label.apply("_max_length"),
                        sql.sql("length(").name(name).sql(") <= " + most),
                        true)));
    if (field.has("foreign_key")) {
      Settings key = field.block("foreign_key");
      Label own =
          new Written(key, key).label(name.text() + "_referential_integrity", Label.CONSISTENCY);
      SqlText known =
          RowRules.keyOf(
              sql.name(name).sql(" IS NULL OR "),
              name,
              key.required("contract"),
              key.required("column"));
      rules.add(implied(name, own, known, false));
    }
    field.blocks("rules").forEach(rule -> rules.addAll(RowRules.LIST.read(rule, problems)));
    return rules;
  }

  private static Rule implied(Scalar column, Label label, SqlText sql, boolean allowNull) {
    return new Rule(label, sql, null, allowNull, column.text());
  }
}
