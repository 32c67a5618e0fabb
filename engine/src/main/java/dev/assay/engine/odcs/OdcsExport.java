package dev.assay.engine.odcs;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.draft.Draft;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** Describes a stage's fields and rules as ODCS 3.1. It reads no data. */
public final class OdcsExport {

  private static final Set<String> CARRIED =
      Set.of("model", "quality", "primary_key", "info", "version", "description", "dataset");
  private static final Set<String> DIMENSIONS =
      Set.of(
          "accuracy",
          "completeness",
          "conformity",
          "consistency",
          "coverage",
          "timeliness",
          "uniqueness");

  private final Stage stage;
  private final Set<String> losses = new LinkedHashSet<>();

  private OdcsExport(Stage stage) {
    this.stage = stage;
  }

  public static Translation of(Plan plan, Stage stage) {
    OdcsExport export = new OdcsExport(stage);
    plan.stages().stream()
        .filter(other -> !other.equals(stage))
        .forEach(other -> export.losses.add("the stage " + other.name()));
    export.lose(stage.settings(), CARRIED, "");
    export.lose(
        stage.settings().block("quality"), Set.of("row_rules", "dataset_rules"), "quality.");
    export.lose(stage.settings().block("model"), Set.of("fields"), "model.");
    Map<String, Object> contract = export.contract(Draft.stem(plan.file()));
    String yaml =
        new Dump(
                DumpSettings.builder()
                    .setDefaultFlowStyle(FlowStyle.BLOCK)
                    .setSplitLines(false)
                    .build())
            .dumpToString(contract);
    return Translation.of("Exported from " + plan.file().getFileName() + ".", yaml, export.losses);
  }

  private Map<String, Object> contract(String id) {
    Settings info = stage.settings().block("info");
    lose(
        info, Set.of("title", "version", "status", "domain", "description", "table_name"), "info.");
    Map<String, Object> contract = mapping("apiVersion", "v3.1.0");
    contract.put("kind", "DataContract");
    contract.put("id", id);
    contract.put("name", text(info, "title").orElse(id));
    contract.put(
        "version",
        text(info, "version").or(() -> text(stage.settings(), "version")).orElse("1.0.0"));
    contract.put("status", text(info, "status").orElse("draft"));
    text(info, "domain").ifPresent(domain -> contract.put("domain", domain));
    text(info, "description")
        .or(() -> text(stage.settings(), "description"))
        .ifPresent(purpose -> contract.put("description", mapping("purpose", purpose)));
    Map<String, Object> object =
        mapping("name", text(info, "table_name").orElse(requireNonNullElse(stage.dataset(), id)));
    object.put("logicalType", "object");
    object.put(
        "properties",
        stage.settings().block("model").blocks("fields").stream().map(this::property).toList());
    stage.settings().texts("primary_key").stream()
        .filter(column -> stage.field(column).isEmpty())
        .forEach(column -> losses.add("the key column " + column + ", which is no field"));
    List<Map<String, Object>> quality =
        Stream.concat(
                stage.rules().stream().filter(rule -> !isImplied(rule)).flatMap(this::rowCheck),
                stage.datasetRules().stream().flatMap(this::datasetChecks))
            .toList();
    if (!quality.isEmpty()) {
      object.put("quality", quality);
    }
    contract.put("schema", List.of(object));
    return contract;
  }

  private Map<String, Object> property(Settings written) {
    Field field = stage.field(written.text("name")).orElseThrow();
    Kind kind = field.reading().type().kind();
    Map<String, Object> property = mapping("name", field.name());
    property.put(
        "logicalType",
        kind == Kind.FLOAT || kind == Kind.DECIMAL
            ? "number"
            : field.reading().type().label().replace("_tz", ""));
    property.put("physicalType", field.reading().type().sql());
    if (field.required()) {
      property.put("required", true);
    }
    List<String> key = stage.settings().texts("primary_key");
    IntStream.range(0, key.size())
        .filter(i -> key.get(i).equalsIgnoreCase(field.name()))
        .forEach(
            i -> {
              property.put("primaryKey", true);
              property.put("primaryKeyPosition", i + 1);
            });
    Stream.of("description", "classification")
        .forEach(note -> text(written, note).ifPresent(text -> property.put(note, text)));
    List<String> tags =
        Stream.concat(
                written.texts("tags").stream(),
                text(written, "pii").filter("true"::equals).map(_ -> "pii").stream())
            .distinct()
            .toList();
    if (!tags.isEmpty()) {
      property.put("tags", tags);
    }
    Map<String, Object> options = options(written, field);
    if (!options.isEmpty()) {
      property.put("logicalTypeOptions", options);
    }
    if (!written.texts("accepted_values").isEmpty()) {
      Map<String, Object> check = mapping("name", field.name() + "_accepted_values");
      check.put("metric", "invalidValues");
      check.put(
          "arguments",
          mapping(
              "validValues",
              written.texts("accepted_values").stream().map(value -> typed(value, kind)).toList()));
      check.put("mustBe", 0);
      property.put("quality", List.of(check));
    }
    lose(
        written,
        Set.of(
            "name",
            "type",
            "required",
            "nullable",
            "description",
            "classification",
            "tags",
            "pii",
            "accepted_values",
            "min",
            "max",
            "max_length",
            "format",
            "rules",
            "foreign_key"),
        field.name() + "'s ");
    return property;
  }

  private Map<String, Object> options(Settings written, Field field) {
    Kind kind = field.reading().type().kind();
    Map<String, Object> options = new LinkedHashMap<>();
    if (kind == Kind.STRING) {
      written.number("max_length").ifPresent(most -> options.put("maxLength", most.longValue()));
    } else if (kind != Kind.BOOLEAN) {
      text(written, "min").ifPresent(least -> options.put("minimum", typed(least, kind)));
      text(written, "max").ifPresent(greatest -> options.put("maximum", typed(greatest, kind)));
    }
    List<String> formats = field.reading().formats();
    if (!formats.isEmpty()) {
      DatePatterns.toJava(formats.getFirst())
          .filter(_ -> formats.size() == 1)
          .ifPresentOrElse(
              format -> options.put("format", format),
              () -> losses.add(field.name() + "'s format"));
    }
    if (kind == Kind.TIMESTAMP_TZ) {
      options.put("timezone", true);
    }
    return options;
  }

  /** Whether its field's property says it already. */
  private boolean isImplied(Rule rule) {
    Optional<Field> field = Optional.ofNullable(rule.field()).flatMap(stage::field);
    if (field.isEmpty()) {
      return false;
    }
    Kind kind = field.get().reading().type().kind();
    String own = kind == Kind.STRING ? "|max_length" : kind == Kind.BOOLEAN ? "" : "|range";
    return rule.label()
        .name()
        .matches(Pattern.quote(field.get().name()) + "_(required|accepted_values" + own + ")");
  }

  private Stream<Map<String, Object>> rowCheck(Rule rule) {
    return portable(rule.label(), rule.sql())
        .map(
            sql ->
                check(
                    rule.label(),
                    "SELECT count(*) FROM (SELECT ("
                        + sql
                        + ") AS passes FROM {object}) AS judged WHERE passes IS "
                        + (rule.allowNull() ? "FALSE" : "NOT TRUE"),
                    "mustBe",
                    0))
        .stream();
  }

  private Stream<Map<String, Object>> datasetChecks(DatasetRule rule) {
    if (!rule.subject().isOfGoodRows()) {
      return Stream.empty();
    }
    return portable(rule.label(), rule.sql()).stream()
        .map(
            sql ->
                sql.matches("(?is)\\s*(SELECT|WITH|FROM)\\b.*")
                    ? sql
                    : "SELECT " + sql + " FROM {object}")
        .flatMap(
            query ->
                rule.bounds().isEmpty()
                    ? Stream.of(
                        check(
                            rule.label(),
                            "SELECT CASE WHEN (" + query + ") THEN 0 ELSE 1 END",
                            "mustBe",
                            0))
                    : rule.bounds().all().stream()
                        .map(
                            bound ->
                                check(
                                    rule.label(),
                                    query,
                                    operatorOf(bound),
                                    typed(bound.limit().toPlainString(), Kind.DECIMAL))));
  }

  private Optional<String> portable(Label label, @Nullable SqlText sql) {
    if (sql == null
        || stage.links().stream()
            .anyMatch(
                link ->
                    Pattern.compile("(?i)\\b(FROM|JOIN)\\s+\"?" + Pattern.quote(link.name()))
                        .matcher(sql.text())
                        .find())) {
      losses.add("the rule " + label.name() + ", which needs a link");
      return Optional.empty();
    }
    String own = "source" + (stage.dataset() == null ? "" : "|" + Pattern.quote(stage.dataset()));
    return Optional.of(
        sql.text().strip().replaceAll("(?i)\\b(FROM|JOIN)\\s+(" + own + ")\\b", "$1 {object}"));
  }

  private static Map<String, Object> check(
      Label label, String query, String operator, Object limit) {
    Map<String, Object> check = mapping("name", label.name());
    check.put("type", "sql");
    if (DIMENSIONS.contains(label.category())) {
      check.put("dimension", label.category());
    }
    check.put("severity", label.severity().word());
    check.put("query", query);
    check.put(operator, limit);
    return check;
  }

  private static String operatorOf(Bounds.Bound bound) {
    return QualityImport.OPERATORS.entrySet().stream()
        .filter(operator -> operator.getValue().equals(bound.operator()))
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  private static Object typed(String value, Kind kind) {
    if (kind == Kind.STRING || !value.matches(QualityImport.NUMBER) || kind == Kind.DATE) {
      return value;
    }
    return value.contains(".") ? new BigDecimal(value) : new BigInteger(value);
  }

  private void lose(Settings settings, Set<String> carried, String owner) {
    if (settings.node() instanceof Mapping written) {
      written.entries().stream()
          .filter(entry -> !carried.contains(entry.name()) && !entry.value().isNull())
          .forEach(entry -> losses.add(owner + entry.name()));
    }
  }

  private static Optional<String> text(Settings settings, String key) {
    return settings.scalar(key).map(Scalar::text);
  }

  private static Map<String, Object> mapping(String key, Object value) {
    return new LinkedHashMap<>(Map.of(key, value));
  }
}
