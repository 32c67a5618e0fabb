package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.database.DatabaseFeed;
import dev.assay.engine.database.Floor;
import dev.assay.engine.intake.Source;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.yaml.Scalar;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Reads the sources that are no files. */
final class Feeds {
  private Feeds() {}

  /** The rows of a link, or all those of a stage. */
  static Source whole(Source source, Stamp stamp) {
    return from(source, stamp, null);
  }

  /** A stage's source, without rows that it will certainly not choose. */
  static Source wanted(Source source, Stage stage, Progress before, Stamp stamp) {
    Loading loading = stage.loading();
    Scalar cursor = loading.cursor();
    if (cursor == null || isRenamed(cursor.text(), stage)) {
      return whole(source, stamp);
    }
    Progress.Mark mark = before.mark();
    LocalDateTime first = loading.bounds().from();
    boolean byCursor =
        loading.incremental() || stage.target() == null || stage.target().dateColumn() == null;
    // The stretch with an open start is all that lies below its end.
    String settled =
        mark != null && mark.field().equalsIgnoreCase(cursor.text())
            ? mark.settled().get("")
            : null;
    // By whole days, so that a window which rolls on is not read anew each minute.
    String least =
        settled != null
            ? settled
            : first != null && byCursor ? first.toLocalDate().atStartOfDay().toString() : null;
    return from(source, stamp, least == null ? null : new Floor(cursor.text(), least));
  }

  /** Times with more than six places land as text, and are compared by their first six. */
  static Table comparable(Table table, Stage stage) {
    return requireNonNull(stage.source()).feed() == null
        ? table
        : table.map(
            slot ->
                slot.term().isText()
                    ? slot.holding(
                        Term.of(
                            Sql.TEXT,
                            "regexp_replace(" + slot.term() + ", '(:\\d\\d\\.\\d{6})\\d+', '\\1')",
                            slot.term()))
                    : slot);
  }

  private static boolean isRenamed(String column, Stage stage) {
    return stage.steps().stream()
        .flatMap(step -> step.renames().values().stream())
        .anyMatch(column::equalsIgnoreCase);
  }

  private static Source from(Source source, Stamp stamp, @Nullable Floor floor) {
    return source.feed() instanceof DatabaseFeed feed
        ? source.fedBy(feed.at(stamp.time(), floor))
        : source;
  }
}
