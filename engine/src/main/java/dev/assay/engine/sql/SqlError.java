package dev.assay.engine.sql;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement that the database refused or could not finish. */
public final class SqlError extends RuntimeException {
  private static final Pattern KIND =
      Pattern.compile("^(?:[\\w.]+Exception: )?([A-Za-z ]+) Error: ");
  private static final Set<String> RESOURCES =
      Set.of("IO", "Out of Memory", "Permission", "FATAL", "INTERNAL");

  private static final Pattern UNREADABLE_FILE =
      Pattern.compile("^(Failed to read file|TProtocolException|CSV Error)|Parquet file");

  private final String kind;

  public SqlError(String said, @Nullable Throwable cause) {
    super(KIND.matcher(said).replaceFirst("").split("\n\\s*LINE \\d+:", 2)[0].strip(), cause);
    Matcher matcher = KIND.matcher(said);
    kind = matcher.find() ? matcher.group(1) : "";
  }

  /** Whether the machine is at fault, and not the statement or the values. */
  public boolean isResource() {
    return RESOURCES.contains(kind) || UNREADABLE_FILE.matcher(summary()).find();
  }

  /** The first line of the message: what follows lists internal names. */
  public String summary() {
    return String.valueOf(getMessage()).lines().findFirst().orElse("The query failed.");
  }
}
