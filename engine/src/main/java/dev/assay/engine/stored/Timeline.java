package dev.assay.engine.stored;

import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Reads columns as points in time. */
public final class Timeline {
  public static final String TYPE = "TIMESTAMP";
  public static final Reading READING = Reading.of(FieldType.of(FieldType.Kind.TIMESTAMP));

  private Timeline() {}

  /** Null where the value is no date or time. */
  public static Term moment(Term value) {
    return Conversion.convert(value, READING);
  }

  static Term constant(String moment) {
    return Term.of(TYPE, "CAST(" + Sql.text(moment) + " AS TIMESTAMP)");
  }

  static Term constant(Instant time) {
    return constant(time.truncatedTo(ChronoUnit.MICROS).toString());
  }

  /** The rows whose value lies in the window. */
  public static Rows within(Table table, Term value, Window window, Span blame) {
    Term moment = moment(value);
    return Rows.where(
        table.space(),
        Term.of(Sql.BOOLEAN, "coalesce(" + window.holds(moment.id()) + ", false)", moment),
        blame);
  }
}
