package dev.assay.engine.expr;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.SqlError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Turns DuckDB's complaints about rewritten SQL into messages about what the user wrote. */
final class BindErrors {
  private static final Pattern MISSING =
      Pattern.compile(
          "Referenced (?:column|table) \"(.+?)\" (?:was )?not found|does not have a column named \"(.+?)\"");
  private static final Pattern FUNCTION =
      Pattern.compile("Function with name \"?(.+?)\"? does not exist");
  private static final Pattern SUGGESTION = Pattern.compile("Did you mean \"(\\w+)\"");

  private BindErrors() {}

  static Failure explain(SqlError error, Parsed written, Map<String, Table> tables) {
    return unknownColumn(error, written, tables)
        .or(() -> unknownFunction(error, written).map(Failure::contract))
        .orElseGet(() -> Failure.contract(plain(error), written.sql().span()));
  }

  private static Optional<Failure> unknownColumn(
      SqlError error, Parsed written, Map<String, Table> tables) {
    List<JsonNode> nodes = Trees.all(written.root());
    Map<String, Table> read =
        new LinkedHashMap<>(
            Map.of(Expressions.SOURCE, requireNonNull(tables.get(Expressions.SOURCE))));
    for (JsonNode node : nodes) {
      Optional.ofNullable(tables.get(Trees.table(node)))
          .ifPresent(table -> read.put(Scope.aliasOf(node), table));
    }
    Matcher said = MISSING.matcher(error.summary());
    String missing = said.find() ? requireNonNullElse(said.group(1), said.group(2)) : "";
    for (JsonNode node : nodes) {
      // DuckDB names the table where it is the column behind it that is missing.
      List<String> names = Trees.names(node);
      if (names.stream().anyMatch(missing::equalsIgnoreCase)) {
        Table qualifier = names.size() > 1 ? read.get(Names.fold(names.getFirst())) : null;
        List<String> known =
            (qualifier == null ? read.values() : List.of(qualifier))
                .stream().flatMap(table -> table.names().stream()).toList();
        if (known.stream().noneMatch(names.getLast()::equalsIgnoreCase)) {
          return Optional.of(
              Failure.contract(written.unknown("column", names.getLast(), node, known))
                  .forWantOf(Missing.Kind.COLUMN, names.getLast()));
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Diagnostic> unknownFunction(SqlError error, Parsed written) {
    Matcher said = FUNCTION.matcher(error.summary());
    if (!said.find()) {
      return Optional.empty();
    }
    List<String> suggested =
        SUGGESTION
            .matcher(String.valueOf(error.getMessage()))
            .results()
            .map(found -> found.group(1))
            .toList();
    return Trees.all(written.root()).stream()
        .filter(node -> Trees.function(node).equalsIgnoreCase(said.group(1)))
        .findFirst()
        .map(written::spanOf)
        .map(
            span ->
                new Span(
                    span.start(),
                    Math.min(span.end(), span.start() + said.group(1).length()),
                    span.line(),
                    span.column()))
        .map(span -> Nearest.unknown("function", said.group(1), span, suggested));
  }

  static String plain(SqlError error) {
    String said = error.summary();
    if (said.contains("TRY") && said.contains("ggregate")) {
      return "This is judged row by row, so an aggregate needs OVER (), or belongs in dataset_rules.";
    }
    return said.replaceAll("\"?\\b[st][0-9a-f]{20}\\b\"?", "a column")
        .replace(" You might need to add explicit type casts.", "");
  }
}
