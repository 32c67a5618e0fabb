package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static dev.assay.engine.shape.Shape.Value.TYPE;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.rules.FieldRules;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.Spellings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code model}: the fields, and the rules that they imply. */
final class ModelReader {
  private static final Map<String, String> MASK_FORMATS =
      Map.of(
          "email",
          "{first1}***@{domain}",
          "phone",
          "***{last4}",
          "credit_card",
          "***{last4}",
          "ssn",
          "***{last4}");

  private static final Shape.Block FIELD =
      Shape.block(
              Key.required("name", COLUMN, "The column's name, in any letter case."),
              Key.optional(
                      "type",
                      TYPE,
                      "What its values are converted to. One that does not convert is quarantined.")
                  .orElse("string"),
              Key.optional(
                  "format",
                  Shape.TEXTS,
                  "How dates are spelt, such as '%d/%m/%Y'; several are tried in order."),
              Key.optional(
                  "decimal_separator",
                  TEXT,
                  "What stands before a number's fraction, if not a point."),
              Key.optional("thousands_separator", TEXT, "What groups a number's digits."))
          .and(FieldRules.KEYS)
          .and(
              List.of(
                  Key.optional(
                      "masking",
                      Shape.choice("hash", "partial", "redact", "nullify", "null")
                          .refusing("tokenize", "encrypt"),
                      "Hides the values in all that leaves the stage."),
                  Key.optional(
                      "masking_format",
                      TEXT,
                      "What a partial mask shows: email, phone, credit_card, ssn, or text with {first2}, {last4} and {domain}."),
                  Key.refused("pii_vault", "Assay has no token vault. Use masking: hash.")))
          .and(
              Key.each(
                  Key::note,
                  "For people and catalogues. Only masking hides a value.",
                  "pii",
                  "phi",
                  "sensitive",
                  "classification",
                  "security_groups"))
          .and(
              Key.each(
                  Key::note,
                  "For people and other tools.",
                  "description",
                  "tags",
                  "milestone",
                  "generated",
                  "extraction_task",
                  "extraction_examples"));

  static final Shape.Block MODEL =
      Shape.block(
              Key.optional(
                  "fields",
                  new Shape.Many(FIELD),
                  "The declared columns. Others are kept as they are."))
          .and(Key.each(Key::note, "What one row stands for.", "grain", "grain_key"));

  private final List<Field> fields = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();

  ModelReader(Settings stage, Context context) {
    boolean enforce = stage.block("quality").flag("enforce_required");
    Set<String> names = new HashSet<>();
    for (Settings written : stage.block("model").blocks("fields")) {
      // A half-typed rule of the field must not cost the field its type.
      Node own =
          written.node() instanceof Mapping mapping ? mapping.without("rules") : written.node();
      Optional<Field> field =
          new Settings(own, FIELD).isValid()
              ? context.attempt(() -> field(written, enforce, names))
              : Optional.empty();
      if (field.isPresent()) {
        fields.add(field.get());
        rules.addAll(FieldRules.of(written, enforce, context.problems()));
      } else {
        written
            .scalar("name")
            .ifPresent(
                name ->
                    rules.add(
                        new Rule(
                            Label.error(name.text() + "_type", Label.SCHEMA, written.span()),
                            null,
                            null,
                            false,
                            null)));
      }
    }
  }

  List<Field> fields() {
    return List.copyOf(fields);
  }

  List<Rule> rules() {
    return List.copyOf(rules);
  }

  private static Field field(Settings field, boolean enforce, Set<String> names) {
    Scalar name = field.required("name");
    if (!names.add(name.text().toLowerCase(Locale.ROOT))) {
      throw Failure.contract("The field \"" + name.text() + "\" is declared twice.", name.span());
    }
    Reading reading =
        new Reading(
            FieldType.parse(field.text("type")).orElseThrow(),
            field.texts("format"),
            field.optional("decimal_separator"),
            field.optional("thousands_separator"));
    Optional<String> problem = Spellings.problem(reading);
    if (problem.isPresent()) {
      throw Failure.contract(problem.get(), field.spanOf("format"));
    }
    return new Field(
        name.text(), reading, enforce && FieldRules.isRequired(field), mask(field), field.span());
  }

  private static @Nullable Mask mask(Settings field) {
    if (!field.has("masking")) {
      return null;
    }
    String word = field.word("masking");
    String written = field.optional("masking_format");
    String format = written == null ? null : MASK_FORMATS.getOrDefault(written, written);
    if (format != null && !format.matches("([^{}]*\\{((first|last)\\d|domain)})+[^{}]*")) {
      throw Failure.contract(
          FIELD.key("masking_format").orElseThrow().help(), field.spanOf("masking_format"));
    }
    return new Mask(
        word.equals("null") ? Mask.Kind.NULLIFY : Mask.Kind.valueOf(word.toUpperCase(Locale.ROOT)),
        format);
  }
}
