package dev.assay.engine.database;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are wanted of a database.
 *
 * @param table its name's parts as written, quotes included; empty where there is a query
 * @param filter a condition in the database's own SQL
 */
public record Extract(List<String> table, @Nullable String query, @Nullable String filter) {
  private static final String PART = "\"(?:[^\"]|\"\")++\"|\\[(?:[^]]|]])++]|`[^`]++`|[^.\"\\[`]++";
  private static final Pattern TEXT_OR_COMMENT =
      Pattern.compile(
          "(?s)(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|(?<![\\w$])(\\$\\w*\\$).*?\\1|--[^\\r\\n]*+|/\\*.*?\\*/");

  // All are reserved words, which no column is called without quotes.
  private static final Pattern T_SQL_STATEMENT =
      Pattern.compile(
          "(?i)\\b(insert|update|delete|merge(?!\\s+(join|union))|into|create|alter|drop|truncate|exec|execute|grant|revoke|deny|commit|rollback|backup|restore|dbcc|kill|shutdown)\\b");

  public static Extract ofTable(String name, Span blame) {
    List<String> parts =
        Pattern.compile(PART).matcher(name).results().map(found -> found.group()).toList();
    if (parts.isEmpty() || !String.join(".", parts).equals(name)) {
      throw Failure.contract(
          "Name a table as orders, sales.orders or \"Sales\".\"Order lines\".", blame);
    }
    return new Extract(parts, null, null);
  }

  public static Extract ofQuery(String query, Span blame) {
    String code = code(query);
    String statement = query.substring(0, code.replaceFirst("[;\\s]+$", "").length());
    if (!code.matches("(?is)[\\s(]*(select|with|values|table)\\b.*")) {
      throw Failure.contract("A query is one SELECT.", blame);
    }
    return new Extract(List.of(), closed(statement, blame), null);
  }

  public Extract where(String condition, Span blame) {
    return new Extract(table, query, closed(condition, blame));
  }

  /** The SQL with blanks for its comments, and marks for its texts and quoted names. */
  public static String code(String sql) {
    return TEXT_OR_COMMENT
        .matcher(sql)
        .replaceAll(
            found ->
                (found.group().matches("(?s)(--|/\\*).*") ? " " : "_")
                    .repeat(found.group().length()));
  }

  /** SQL Server has no read-only transaction, and needs no semicolon between two statements. */
  public void requireHarmless(Server server, Span blame) {
    if (server.url().startsWith(Server.SQL_SERVER)) {
      for (String sql : Stream.of(query, filter).filter(Objects::nonNull).toList()) {
        Matcher word = T_SQL_STATEMENT.matcher(code(sql).replaceAll("\\[[^]]*+]", "_"));
        if (word.find()) {
          throw Failure.contract(
              "Assay only reads a database, so it sends no " + word.group() + ".", blame);
        }
      }
    }
  }

  /** What to call it. */
  public String name() {
    return query == null ? String.join(".", table) : "query";
  }

  /** A SELECT of the rows that also meet these conditions. */
  String select(DatabaseMetaData database, List<String> conditions) throws SQLException {
    // The line ends close a comment on the last line.
    List<String> all =
        Stream.concat(Stream.ofNullable(filter), conditions.stream())
            .map(each -> "(" + each + "\n)")
            .toList();
    if (query != null && all.isEmpty()) {
      return query;
    }
    List<String> parts = new ArrayList<>();
    for (String part : table) {
      parts.add(quoted(meant(part, database), database));
    }
    return "SELECT * FROM "
        + (query == null ? String.join(".", parts) : "(" + query + "\n) assay_rows")
        + (all.isEmpty() ? "" : " WHERE " + String.join(" AND ", all));
  }

  /**
   * Whether a condition can be put around it. SQL Server takes no WITH or ORDER BY in a subquery.
   */
  boolean nestsIn(Server server) {
    return query == null
        || !server.url().startsWith(Server.SQL_SERVER)
        || !Pattern.compile("(?i)^\\s*with\\b|\\border\\s+by\\b|\\boption\\s*\\(")
            .matcher(code(query))
            .find();
  }

  /** Whether a driver would take some of its own SQL for a parameter. */
  boolean hasQuestionMark() {
    return Stream.of(query, filter)
        .filter(Objects::nonNull)
        .anyMatch(sql -> code(sql).contains("?"));
  }

  static String quoted(String name, DatabaseMetaData database) throws SQLException {
    String quote =
        database.getIdentifierQuoteString().isBlank() ? "\"" : database.getIdentifierQuoteString();
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** A plain word means what it would mean in the database's SQL, which may fold its case. */
  private static String meant(String part, DatabaseMetaData database) throws SQLException {
    if ("\"[`".indexOf(part.charAt(0)) >= 0) {
      String end = part.substring(part.length() - 1);
      return part.substring(1, part.length() - 1).replace(end + end, end);
    }
    if (!part.matches("[A-Za-z_][\\w$]*")) {
      return part;
    }
    return database.storesLowerCaseIdentifiers()
        ? part.toLowerCase(Locale.ROOT)
        : database.storesUpperCaseIdentifiers() ? part.toUpperCase(Locale.ROOT) : part;
  }

  /** Fails unless the SQL stays within the parentheses that are put around it. */
  private static String closed(String sql, Span blame) {
    String code = code(sql);
    int depth = 0;
    for (int at = 0; at < code.length() && depth >= 0; at++) {
      depth += code.charAt(at) == '(' ? 1 : code.charAt(at) == ')' ? -1 : 0;
    }
    if (code.contains(";")) {
      throw Failure.contract("This holds several statements. Write one.", blame);
    }
    if (depth != 0) {
      throw Failure.contract("The parentheses do not match.", blame);
    }
    return sql;
  }
}
