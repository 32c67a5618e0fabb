package dev.assay.engine.odcs;

import dev.assay.engine.draft.Checks;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.types.Reading;
import dev.assay.engine.types.Spellings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns an ODCS property into a field and its rules. */
record PropertyImport(Part property, String name, Checks checks, QualityImport quality) {
  void add() {
    Optional<FieldType> type = type();
    Piece.Pairs field = Piece.inline("name", name);
    type.ifPresentOrElse(
        known -> constrain(field.and("type", known.label()), known.kind()),
        () -> property.lose("logicalType"));
    if (property.flag("required") || property.flag("primaryKey")) {
      quality.name(name + "_required");
      // A field without a type would be read as text, which a list or an object is not.
      if (type.isPresent()) {
        field.and("required", "true");
      } else {
        checks.rowRule(Piece.inline("not_null", name), List.of());
      }
    }
    if (property.flag("unique")) {
      checks.datasetRule(
          Piece.inline("unique", name).and("name", quality.name(name + "_unique")), List.of());
    }
    if (type.isPresent()) {
      Stream.of("description", "classification")
          .forEach(key -> property.text(key).ifPresent(text -> field.and(key, text)));
      List<String> tags = property.texts("tags");
      if (tags.contains("pii")) {
        field.and("pii", "true");
      }
      if (!tags.isEmpty() && !tags.equals(List.of("pii"))) {
        field.and("tags", Piece.list(tags));
      }
      checks.field(field, List.of());
    }
    property.parts("quality").forEach(check -> quality.add(check, name));
  }

  private Optional<FieldType> type() {
    Optional<FieldType> physical = property.text("physicalType").flatMap(FieldType::parse);
    String logical = property.text("logicalType").orElse("").toLowerCase(Locale.ROOT);
    Set<Kind> finer =
        switch (logical) {
          case "number" -> Set.of(Kind.DECIMAL);
          case "date", "timestamp" -> Set.of(Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
          case "" -> Set.of(Kind.values());
          default -> Set.of();
        };
    return physical
        .filter(type -> finer.contains(type.kind()))
        .or(() -> FieldType.parse(logical.isEmpty() ? "string" : logical));
  }

  private void constrain(Piece.Pairs field, Kind kind) {
    Part options = property.part("logicalTypeOptions");
    String column = Quoting.column(name);
    if (kind == Kind.STRING) {
      options.text("maxLength").ifPresent(most -> field.and("max_length", most));
      options
          .text("minLength")
          .ifPresent(
              least ->
                  rule("_min_length", "length(" + column + ") >= " + QualityImport.literal(least)));
      options
          .text("pattern")
          .ifPresent(
              pattern ->
                  rule(
                      "_regex_match", "regexp_matches(" + column + ", " + Sql.text(pattern) + ")"));
      return;
    }
    bound(field, options, "minimum", "min", " > ");
    bound(field, options, "maximum", "max", " < ");
    if (kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ) {
      if (options.flag("timezone") && kind == Kind.TIMESTAMP) {
        field.and("type", "timestamp_tz");
      }
      options
          .text("format")
          .ifPresent(
              pattern ->
                  DatePatterns.toStrftime(pattern)
                      .filter(
                          format ->
                              Spellings.problem(
                                      new Reading(FieldType.of(kind), List.of(format), null, null))
                                  .isEmpty())
                      .ifPresentOrElse(
                          format -> field.and("format", format), () -> options.lose("format")));
    } else if (kind == Kind.INTEGER || kind == Kind.DECIMAL) {
      options
          .text("multipleOf")
          .ifPresent(
              step -> rule("_multiple", column + " % " + QualityImport.literal(step) + " = 0"));
    }
  }

  // In 3.0 exclusiveMinimum says whether minimum is exclusive; since 3.1 it is the bound itself.
  private void bound(Piece.Pairs field, Part options, String key, String ours, String operator) {
    Optional<String> inclusive = options.text(key);
    Optional<String> exclusive =
        options.text("exclusiveM" + key.substring(1)).filter(value -> !value.equals("false"));
    boolean flagged = exclusive.filter("true"::equals).isPresent();
    (flagged ? inclusive : exclusive)
        .ifPresent(
            limit ->
                rule("_" + key, Quoting.column(name) + operator + QualityImport.literal(limit)));
    inclusive.filter(_ -> !flagged).ifPresent(limit -> field.and(ours, limit));
  }

  private void rule(String suffix, String sql) {
    checks.rowRule(
        Piece.inline("name", quality.name(name + suffix)).and(QualityImport.rowRule(sql, true)),
        List.of());
  }
}
