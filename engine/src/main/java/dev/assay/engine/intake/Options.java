package dev.assay.engine.intake;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.intake.Source.Option;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code source.options}, checked. What is null is left to detection.
 *
 * @param quote an ASCII character, or {@link Dialect#NO_QUOTE}
 */
record Options(
    @Nullable String delimiter,
    int quote,
    boolean header,
    @Nullable Integer skipRows,
    int skipFooter,
    Charset encoding,
    List<String> nullValues,
    @Nullable Option sheet) {

  private static final Map<String, String> ALIASES =
      Map.of(
          "sep",
          "delimiter",
          "separator",
          "delimiter",
          "sheet_name",
          "sheet",
          "has_header",
          "header");
  private static final int MOST_FOOTER_ROWS = 10_000;

  static Options of(Source source) {
    Map<String, Option> given = byKey(source);
    Option delimiter = given.get("delimiter");
    Option quote = given.get("quote");
    Option header = given.get("header");
    Option skipRows = given.get("skip_rows");
    Option skipFooter = given.get("skip_footer");
    Option encoding = given.get("encoding");
    Option nullValues = given.get("null_values");
    int quoteMark = quote == null ? '"' : quote(quote);
    return new Options(
        delimiter == null ? null : delimiter(delimiter, quoteMark),
        quoteMark,
        header == null || header(header),
        skipRows == null ? null : count("skip_rows", skipRows, Integer.MAX_VALUE),
        skipFooter == null ? 0 : count("skip_footer", skipFooter, MOST_FOOTER_ROWS),
        encoding == null ? StandardCharsets.UTF_8 : encoding(encoding),
        nullValues == null ? List.of() : nullValues.values(),
        given.get("sheet"));
  }

  /** The lines that {@code skip_rows} leaves out; none where it is not given. */
  int skippedRows() {
    return skipRows == null ? 0 : skipRows;
  }

  /** The encoding as a contract would name it. */
  String encodingName() {
    return encoding.name().toLowerCase(Locale.ROOT);
  }

  static String value(Option option) {
    if (option.values().size() > 1) {
      throw Failure.contract("This option takes one value, not a list.", option.span());
    }
    return option.values().isEmpty() ? "" : option.values().getFirst();
  }

  private static Map<String, Option> byKey(Source source) {
    Map<String, Option> given = new HashMap<>();
    source
        .options()
        .forEach(
            (written, option) -> {
              String key = ALIASES.getOrDefault(written, written);
              if (!Source.OPTIONS.contains(key)) {
                // The span is not known to be the key's, so the offered edit is left out.
                throw Failure.contract(
                    Nearest.unknown("option", written, option.span(), Source.OPTIONS).message(),
                    option.span());
              }
              if (given.put(key, option) != null) {
                throw Failure.contract("The option " + key + " is given twice.", option.span());
              }
            });
    return given;
  }

  private static String delimiter(Option option, int quote) {
    String written = value(option);
    String delimiter =
        switch (written.toLowerCase(Locale.ROOT)) {
          case "\\t", "tab" -> "\t";
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "pipe" -> "|";
          case "space" -> " ";
          default -> written;
        };
    if (!delimiter.matches("[^\r\n\0]{1,4}") || delimiter.indexOf(quote) >= 0) {
      throw Failure.contract(
          "delimiter must be one to four characters, such as \";\" or \"\\t\", without the quote or a line break.",
          option.span());
    }
    return delimiter;
  }

  private static int quote(Option option) {
    String quote = value(option);
    if (quote.isEmpty() || quote.equalsIgnoreCase("none")) {
      return Dialect.NO_QUOTE;
    }
    if (!quote.matches("\\p{Punct}")) {
      throw Failure.contract("quote must be one punctuation mark, or none.", option.span());
    }
    return quote.charAt(0);
  }

  private static boolean header(Option option) {
    return switch (value(option).toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default ->
          throw Failure.contract(
              "header must be true or false. To name the header's line, use skip_rows.",
              option.span());
    };
  }

  private static int count(String key, Option option, int most) {
    String written = value(option).strip();
    if (!written.matches("\\d{1,9}") || Integer.parseInt(written) > most) {
      String range = most == Integer.MAX_VALUE ? "" : " up to " + most;
      throw Failure.contract(
          key + " must be a number of lines" + range + ", such as 2.", option.span());
    }
    return Integer.parseInt(written);
  }

  private static Charset encoding(Option option) {
    String name = value(option).strip().toLowerCase(Locale.ROOT);
    try {
      return Charset.forName(
          switch (name) {
            case "latin-1" -> "latin1";
            case "utf-8-sig" -> "utf-8";
            default -> name;
          });
    } catch (IllegalArgumentException _) {
      throw Failure.contract(
          "Unknown encoding \"" + name + "\". Common ones are utf-8, windows-1252 and utf-16.",
          option.span());
    }
  }
}
