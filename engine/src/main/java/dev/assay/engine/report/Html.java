package dev.assay.engine.report;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Numerals;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Markup. Users' text gets into it only as an argument, which is escaped. */
record Html(String markup) {
  static final Html NOTHING = new Html("");

  /** Each {@code %s} takes markup as it is, a count with its separators, or else text. */
  static Html of(String template, Object... arguments) {
    return new Html(template.formatted(Stream.of(arguments).map(Html::escaped).toArray()));
  }

  static Html all(Stream<Html> parts) {
    return new Html(parts.map(Html::markup).collect(joining()));
  }

  /** A bar as long as the share. Any row at all shows. */
  static Html bar(long part, long whole, String style) {
    return of(
        "<span class=\"track\"><span class=\"%s\" style=\"width:%s\"></span></span>",
        style, length(part, whole));
  }

  static String length(long part, long whole) {
    return part == 0
        ? "0"
        : String.format(Locale.ROOT, "max(2px,%.2f%%)", 100.0 * part / Math.max(part, whole));
  }

  private static String escaped(Object argument) {
    return switch (argument) {
      case Html html -> html.markup;
      case Long count -> Numerals.count(count);
      default -> StringEscapeUtils.escapeHtml4(argument.toString());
    };
  }
}
