package dev.assay.engine.intake;

/**
 * How a delimited file is split into cells.
 *
 * @param spaced whether a space follows every separator, and so belongs to no value
 */
record Dialect(String delimiter, int quote, boolean spaced) {
  /** Equal to no byte. */
  static final int NO_QUOTE = 0x10FFFF;

  String name() {
    return switch (delimiter) {
      case "," -> "comma";
      case ";" -> "semicolon";
      case "\t" -> "tab";
      case "|" -> "pipe";
      case " " -> "space";
      default -> "\"" + delimiter + "\"";
    };
  }
}
