package dev.assay.engine.bind;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.plan.Mask;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SQL of the masks. */
final class Masks {
  private static final String HIDDEN = "'***'";
  private static final Pattern PART = Pattern.compile("\\{(first|last)(\\d)}|\\{domain}|[^{]+");

  private Masks() {}

  static Term apply(Mask mask, Term value, Stamp stamp) {
    Term text = Stack.asText(value);
    return switch (mask.kind()) {
      case NULLIFY -> Term.nothing(value.type());
      case HASH ->
          Term.of(
              Sql.TEXT,
              "sha256(" + Sql.text(requireNonNullElse(stamp.salt(), "")) + " || " + text + ")",
              text);
      case REDACT ->
          Term.of(Sql.TEXT, "CASE WHEN " + text + " IS NOT NULL THEN " + HIDDEN + " END", text);
      case PARTIAL -> Term.of(Sql.TEXT, partial(text, mask.format()), text);
    };
  }

  private static String partial(Term text, @Nullable String format) {
    String shown =
        format == null
            ? "CASE WHEN %s THEN %s ELSE %s END"
                .formatted(
                    isAddress(text),
                    fill("{first1}***@{domain}", text),
                    fill("{first1}***{last1}", text))
            : fill(format, text);
    return "CASE WHEN " + text + " IS NOT NULL THEN " + shown + " END";
  }

  // A value so short that the format would show most of it shows nothing.
  private static String fill(String format, Term text) {
    List<String> parts = new ArrayList<>();
    int shown = 0;
    for (Matcher part = PART.matcher(format); part.find(); ) {
      if (part.group(1) != null) {
        shown += Integer.parseInt(part.group(2));
        parts.add(
            (part.group(1).equals("first") ? "left(" : "right(")
                + text
                + ", "
                + part.group(2)
                + ")");
      } else if (part.group().equals("{domain}")) {
        parts.add(
            "CASE WHEN %s THEN split_part(%s, '@', 2) ELSE %s END"
                .formatted(isAddress(text), text, HIDDEN));
      } else {
        parts.add(Sql.text(part.group()));
      }
    }
    return "CASE WHEN length(%s) > %d THEN %s ELSE %s END"
        .formatted(text, 2 * shown, String.join(" || ", parts), HIDDEN);
  }

  // Only a whole address keeps its domain: what follows an @ in other text could be anything.
  private static String isAddress(Term text) {
    return "regexp_full_match(" + text + ", '[^@\\s]+@[\\pL\\pN.-]+')";
  }
}
