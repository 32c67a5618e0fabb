package dev.assay.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Bound;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnProfileTest {
  @TempDir Path folder;

  /** With many rows, only the values that may repeat are grouped. */
  @ParameterizedTest
  @ValueSource(ints = {1_000, 250_000})
  void figuresAreExactWhereMostValuesAreUnique(int rows) {
    try (Store store = new Store();
        Evaluator evaluator = store.evaluator(new Job())) {
      evaluator
          .session()
          .execute(
              """
          COPY (SELECT 'p' || i || '@x.org' AS mail FROM range(%d) r(i) UNION ALL
            SELECT unnest(['p7@x.org', 'p7@x.org', 'p8@x.org', NULL, '  ', ' a@b.c', 'a@@b.c', 'a@.c', 'a@b.', '@b.c', 'a.b@c', 'é@..c', 'z@b.c'])
          ) TO %s"""
                  .formatted(rows, Sql.file(folder.resolve("in.parquet"))));
      Table typed = Bound.flow(folder, "source: {path: in.parquet}", evaluator).typed();

      ColumnProfile profile =
          ColumnProfile.of(evaluator, typed.rows(), typed.find("mail").orElseThrow());

      assertThat(profile.rows()).isEqualTo(rows + 13);
      assertThat(profile.distinct()).isEqualTo(rows + 9);
      assertThat(profile.addresses()).isEqualTo(rows + 5);
      assertThat(List.of(profile.nulls(), profile.blank(), profile.padded()))
          .containsExactly(1L, 1L, 2L);
      assertThat(List.of(profile.least(), profile.greatest())).containsExactly("  ", "é@..c");
      assertThat(profile.notable(5))
          .extracting(share -> share.label() + " " + share.rows())
          .containsExactly("p7@x.org 3", "p8@x.org 2");
    }
  }
}
