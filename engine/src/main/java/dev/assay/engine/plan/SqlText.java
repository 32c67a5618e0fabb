package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * SQL from a contract, which knows where each of its pieces was written. That holds for SQL put
 * together from a shorthand too, so that a wrong name in it is underlined where the author typed
 * it.
 */
public record SqlText(String text, Span span, List<Piece> pieces) {
  /** A stretch of the text that comes from {@code scalar}: letter for letter, or in quotes. */
  public record Piece(int start, int end, Scalar scalar, boolean verbatim) {}

  public static SqlText of(Scalar written) {
    return at(written.span()).verbatim(written);
  }

  /** Empty text to add to, whose faults are shown at {@code span} unless a piece is to blame. */
  public static SqlText at(Span span) {
    return new SqlText("", span, List.of());
  }

  public SqlText sql(String more) {
    return new SqlText(text + more, span, pieces);
  }

  public SqlText verbatim(Scalar sql) {
    return piece(sql.text(), sql, true);
  }

  /** In brackets, which a comment at its end does not swallow. */
  public SqlText bracketed(Scalar sql) {
    return sql("(").verbatim(sql).sql(sql.text().contains("--") ? "\n)" : ")");
  }

  public SqlText name(Scalar name) {
    return piece(Sql.name(name.text()), name, false);
  }

  public SqlText literal(Scalar value) {
    return piece(Sql.text(value.text()), value, false);
  }

  /** A link's column, whose faults are shown at the column. */
  public SqlText qualified(Scalar link, Scalar column) {
    return piece(Sql.name(link.text()) + "." + Sql.name(column.text()), column, false);
  }

  public <T> SqlText each(List<T> items, String separator, BiFunction<SqlText, T, SqlText> add) {
    SqlText all = this;
    for (int i = 0; i < items.size(); i++) {
      all = add.apply(i == 0 ? all : all.sql(separator), items.get(i));
    }
    return all;
  }

  /** Where the characters from {@code start} to {@code end} were written. */
  public Span spanOf(int start, int end) {
    return pieceAt(start)
        .map(
            piece ->
                piece.verbatim
                    ? piece.scalar.spanOf(
                        start - piece.start, Math.min(end, piece.end) - piece.start)
                    : piece.scalar.inner())
        .orElse(span);
  }

  public Optional<Piece> pieceAt(int offset) {
    return pieces.stream().filter(piece -> piece.start <= offset && offset < piece.end).findFirst();
  }

  private SqlText piece(String more, Scalar scalar, boolean verbatim) {
    Piece piece = new Piece(text.length(), text.length() + more.length(), scalar, verbatim);
    return new SqlText(
        text + more, span, Stream.concat(pieces.stream(), Stream.of(piece)).toList());
  }
}
