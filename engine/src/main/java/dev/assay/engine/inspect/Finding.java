package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.types.Conversion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The rows that hold some value. */
final class Finding {
  private Finding() {}

  static Rows among(Term text, Space space, Set<Optional<String>> values) {
    String condition =
        values.stream()
            .map(
                value ->
                    value.map(known -> text + " = " + Sql.text(known)).orElse(text + " IS NULL"))
            .sorted()
            .collect(joining(" OR "));
    return Inspection.where(space, condition, List.of(text));
  }

  /** In any column and letter case, as it is now or as it was read. */
  static Rows text(Table table, String wanted, boolean whole) {
    Set<Term> texts = new LinkedHashSet<>();
    List<Term> typed = new ArrayList<>();
    for (Term term : table.terms()) {
      if (term.isText()) {
        texts.add(term);
      } else {
        typed.add(term);
      }
      Terms.missing(Set.of(), List.of(term)).stream()
          .filter(input -> input.isStored() && input.isText())
          .forEach(texts::add);
    }
    String literal = Sql.text(wanted);
    // Letters take the slower comparison, which a key made of digits has no need of.
    boolean cased = wanted.codePoints().anyMatch(Character::isLetter);
    UnaryOperator<String> folded = sql -> cased ? "lower(" + sql + ")" : sql;
    Function<String, String> holds =
        sql -> "contains(" + folded.apply(sql) + ", " + folded.apply(literal) + ")";
    Function<String, String> is =
        sql ->
            "CASE WHEN "
                + holds.apply(sql)
                + " THEN "
                + folded.apply("trim(" + sql + ")")
                + " = "
                + folded.apply(literal)
                + " END";
    // Apart, since the texts and the typed values are stored apart.
    return Rows.any(
        table.space(),
        List.of(
            anyOf(table, texts, term -> (whole ? is : holds).apply(term.id())),
            anyOf(
                table,
                typed,
                term ->
                    whole
                        ? equal(term, literal)
                        : holds.apply(Conversion.text(term.id(), term.type())))));
  }

  /** A malformed record has no cells, so a whole value is a whole word of its text. */
  static Rows word(Table table, String wanted) {
    String pattern =
        "'(?i)(^|[^\\pL\\pN])' || regexp_escape(" + Sql.text(wanted) + ") || '($|[^\\pL\\pN])'";
    return anyOf(
        table,
        table.terms().subList(0, 1),
        term -> "regexp_matches(" + term + ", " + pattern + ")");
  }

  // The cast would round 1.5 to the integer 2, so a hit is compared as text too.
  private static String equal(Term term, String literal) {
    String text = Conversion.text(term.id(), term.type());
    return "CASE WHEN %s = TRY_CAST(%s AS %s) THEN starts_with(%s, lower(%s)) END"
        .formatted(term, literal, term.type(), text, literal);
  }

  private static Rows anyOf(Table table, Collection<Term> terms, Function<Term, String> condition) {
    return terms.isEmpty()
        ? Rows.none(table.space())
        : Inspection.where(
            table.space(), terms.stream().map(condition).collect(joining(" OR ")), terms);
  }
}
