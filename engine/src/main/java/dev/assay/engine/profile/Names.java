package dev.assay.engine.profile;

import java.util.Locale;

/** What a column's name says about it. */
public final class Names {
  private Names() {}

  /** Whether the name is one for a person's own data. */
  public static boolean isPersonal(String column) {
    return has(
        column,
        "e ?mail|phone|telephone|mobile|telefon|surname|lastname|firstname|birth|birthday|birthdate|dob|ssn|passport|iban|street|address|ip|salary|(credit )?card (number|no)|(first|last|full|given|family|customer|contact|employee|patient|user) name");
  }

  /** Whether it names a row or refers to one. */
  static boolean isKey(String column) {
    return words(column).matches("(.* )?(id|key|uuid|guid|no|nr|number|code|ref|sku)|id .*");
  }

  /** Whether digits here are a label, and nothing to calculate with. */
  static boolean isLabel(String column) {
    return has(
        column,
        "zip|zipcode|postcode|postal|plz|phone|telephone|mobile|telefon|fax|ssn|iban|isbn|ean|barcode|version|card (number|no)");
  }

  static boolean isDay(String column) {
    return has(column, "date|day|dt|dob|datum");
  }

  /** Whether a value below zero makes no sense. */
  static boolean isNeverNegative(String column) {
    return has(column, "quantity|qty|price|age|count|weight|duration|distance|spend")
        && !has(column, "change|delta|diff|difference|adjustment");
  }

  /** Whether new values are to be expected, however few there are today. */
  static boolean isOpenEnded(String column) {
    return isPersonal(column)
        || has(
            column,
            "id|name|city|town|notes?|comments?|description|title|text|message|product|item|customer|user|url|path|date|time|day|month|version|sku|zip");
  }

  private static boolean has(String column, String choices) {
    return words(column).matches("(.* )?(" + choices + ")( .*)?");
  }

  private static String words(String column) {
    return column
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }
}
