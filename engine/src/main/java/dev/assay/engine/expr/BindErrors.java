package dev.assay.engine.expr;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.SqlError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns DuckDB's complaints about rewritten SQL into messages about what the user wrote. */
final class BindErrors {
  private static final Pattern COLUMN =
      Pattern.compile(
          "Referenced column \"?(.+?)\"? (?:was )?not found|does not have a column named \"(.+?)\"|Column \"(.+?)\" referenced that");
  private static final Pattern FUNCTION =
      Pattern.compile("Function with name \"?(.+?)\"? does not exist");
  private static final Pattern SUGGESTION = Pattern.compile("Did you mean \"(\\w+)\"");

  private BindErrors() {}

  static Failure explain(SqlError error, Parsed written, Map<String, Table> tables) {
    return new Failure(
        Failure.Kind.CONTRACT,
        unknownColumn(error, written, tables)
            .or(() -> unknownFunction(error, written))
            .orElseGet(() -> Diagnostic.error(plain(error), written.sql().span())));
  }

  private static Optional<Diagnostic> unknownColumn(
      SqlError error, Parsed written, Map<String, Table> tables) {
    Matcher said = COLUMN.matcher(error.summary());
    if (!said.find()) {
      return Optional.empty();
    }
    String name =
        IntStream.rangeClosed(1, 3)
            .mapToObj(said::group)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    List<JsonNode> nodes = Trees.all(written.root());
    List<String> known =
        Stream.concat(
                Stream.of(Expressions.SOURCE),
                nodes.stream().map(node -> Names.fold(Trees.text(node, "table_name"))))
            .flatMap(table -> Stream.ofNullable(tables.get(table)))
            .flatMap(table -> table.names().stream())
            .filter(column -> !column.equalsIgnoreCase(name))
            .toList();
    return nodes.stream()
        .filter(
            node ->
                !Trees.names(node).isEmpty() && Trees.names(node).getLast().equalsIgnoreCase(name))
        .findFirst()
        .map(node -> written.unknown("column", name, node, known));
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
