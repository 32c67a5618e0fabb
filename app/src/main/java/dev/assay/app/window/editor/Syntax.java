package dev.assay.app.window.editor;

import dev.assay.engine.edit.Help;
import dev.assay.engine.edit.Outline;
import dev.assay.engine.edit.SqlWords;
import dev.assay.engine.edit.Token;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours YAML, and the SQL within it. */
final class Syntax {
  private static final Pattern CONSTANT = Pattern.compile("-?\\d+(\\.\\d+)?|true|false|null");
  private static final Pattern SQL_WORD =
      Pattern.compile("('[^']*+'?)|\"[^\"]*+\"?|(\\d[\\d.]*+)|([\\p{L}_][\\p{L}\\w]*+)(\\()?");

  private Syntax() {}

  /** The inks of each character. */
  static int[] of(String text) {
    int[] inks = new int[text.length()];
    for (Token token : Outline.of(text)) {
      switch (token.kind()) {
        case KEY -> fill(inks, token, Ink.KEY);
        case COMMENT -> fill(inks, token, Ink.COMMENT);
        case PUNCTUATION -> fill(inks, token, Ink.PUNCTUATION);
        case VALUE -> value(text, token, inks);
      }
    }
    return inks;
  }

  private static void value(String text, Token token, int[] inks) {
    char first = text.charAt(token.start());
    boolean quoted = first == '"' || first == '\'';
    if (Help.isSql(token.place())) {
      int edge =
          quoted && token.end() - token.start() > 1 && text.charAt(token.end() - 1) == first
              ? 1
              : 0;
      fill(inks, token, Ink.PUNCTUATION);
      sql(text, token.start() + edge, token.end() - edge, inks);
    } else if (quoted) {
      fill(inks, token, Ink.STRING);
    } else if (CONSTANT.matcher(text.substring(token.start(), token.end()).strip()).matches()) {
      fill(inks, token, Ink.NUMBER);
    }
  }

  private static void sql(String text, int start, int end, int[] inks) {
    Arrays.fill(inks, start, end, Ink.SQL.bit());
    Matcher word = SQL_WORD.matcher(text).region(start, end);
    while (word.find()) {
      if (word.group(1) != null || word.group(2) != null) {
        Ink ink = word.group(1) != null ? Ink.STRING : Ink.NUMBER;
        Arrays.fill(inks, word.start(), word.end(), ink.bit());
      } else if (word.group(3) != null && SqlWords.isKeyword(word.group(3))) {
        Arrays.fill(inks, word.start(3), word.end(3), Ink.KEYWORD.bit());
      } else if (word.group(4) != null) {
        Arrays.fill(inks, word.start(3), word.end(3), Ink.FUNCTION.bit());
      }
    }
  }

  private static void fill(int[] inks, Token token, Ink ink) {
    Arrays.fill(inks, token.start(), token.end(), ink.bit());
  }
}
