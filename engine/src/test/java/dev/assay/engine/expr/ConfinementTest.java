package dev.assay.engine.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.run.Report;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contract SQL, in a preview and in a run, on files of the test's own. */
class ConfinementTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_text('@/private.csv')",
        "SELECT * FROM '@/private.csv'",
        "SELECT * FROM \"@/private.csv\"",
        "SELECT (SELECT max(word) FROM read_csv('@/private.csv')) FROM source",
        "SELECT * FROM source ORDER BY (SELECT count(*) FROM glob('@/*'))",
        "SELECT * FROM unnest((SELECT list(word) FROM '@/private.csv'))",
        "SELECT * FROM query('FROM source')",
        "WITH \"@/private.csv\" AS (FROM \"@/private.csv\") FROM source",
        "WITH duckdb_tables AS (FROM duckdb_tables) FROM duckdb_tables",
        "WITH RECURSIVE duckdb_tables AS (FROM duckdb_tables UNION FROM duckdb_tables) FROM duckdb_tables",
        "SELECT * FROM (WITH pg_settings AS (SELECT 1) SELECT 1), pg_settings",
        "SELECT * FROM information_schema.tables",
        "SELECT * FROM __assay_t1",
        "SELECT * FROM (DESCRIBE source)",
        "WITH d AS (COPY (SELECT 1) TO '@/private.csv') SELECT * FROM source",
        "SELECT 1; COPY (SELECT 1) TO '@/private.csv'",
        "SELECT 1) TO '@/private.csv' --",
        "SET threads = 1",
        "ATTACH '@/new.db' AS other (TYPE duckdb)",
        "SELECT current_setting('temp_directory')",
        "SELECT getvariable('rows0')",
        "SELECT json_serialize_plan('FROM source')",
        "SELECT 'temp_directory'.current_setting()"
      })
  void reachesNothingButItsRows(String sql) {
    Project project = new Project(folder);
    project.write("in.csv", "id\n1\n");
    project.write("private.csv", "word\nswordfish\n");
    String text = sql.replace("@", folder.toString());

    for (String use :
        List.of(
            "transformations:\n  - sql: |\n      %s",
            "quality:\n  row_rules:\n    - sql: |\n        EXISTS (%s)",
            "quality:\n  dataset_rules:\n    - sql: |\n        %s")) {
      String contract = Project.completed(use.formatted(text));
      Report report = project.report(contract);

      assertThat(report.failure()).as(contract).isEqualTo(Failure.Kind.CONTRACT);
      assertThat(report.diagnostics().toString())
          .doesNotContain("swordfish")
          .containsPattern("Contract SQL|one statement|reserved|WITH|Unknown table|incomplete");
    }
    assertThat(
            project
                .preview(Project.completed("transformations:\n  - sql: |\n      " + text))
                .diagnostics())
        .anyMatch(Diagnostic::isError);
    assertThat(folder.resolve("private.csv")).hasContent("word\nswordfish\n");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "private.csv");
  }

  /** Fails when a new DuckDB brings a function that has side effects or reads its surroundings. */
  @Test
  void everyFunctionThatIsNotPureIsRefusedOrKnown() {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      List<String> impure =
          session.query(
              """
              SELECT DISTINCT function_name FROM duckdb_functions()
              WHERE (function_type = 'scalar' AND (stability <> 'CONSISTENT' OR has_side_effects))
                 OR (function_type = 'macro' AND regexp_matches(macro_definition, '(?i)duckdb_|pragma_'))""",
              row -> row.string(0));

      assertThat(impure)
          .filteredOn(
              name ->
                  !Confinement.INTROSPECTION.matcher(name).matches()
                      && !Typing.VOLATILE.contains(name))
          .containsExactlyInAnyOrder(
              "now",
              "today",
              "current_date",
              "get_current_time",
              "get_current_timestamp",
              "transaction_timestamp");
    }
  }
}
