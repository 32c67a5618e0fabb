package dev.assay.engine.language;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of a contract's parts share.
 *
 * @param folder the contract's, which its paths start from
 * @param environment the name of the chosen environment
 */
record Context(
    Path folder,
    Map<String, String> variables,
    @Nullable String environment,
    Consumer<Diagnostic> problems) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");
  private static final Pattern NO_FILE = Pattern.compile("(?i)(table|env):.*|[a-z][a-z0-9+]+://.*");

  /** The value, unless making it fails: that is reported. */
  <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Failure failure) {
      problems.accept(failure.diagnostic());
      return Optional.empty();
    }
  }

  /** A path or a glob, with its variables filled in. */
  String expand(Scalar written) {
    String path =
        VARIABLE
            .matcher(written.text())
            .replaceAll(
                found -> {
                  String value = variables.get(found.group(1));
                  if (value == null) {
                    throw Failure.contract(
                        "The environment variable " + found.group(1) + " is not set.",
                        written.spanOf(found.start(), found.end()));
                  }
                  return Matcher.quoteReplacement(value);
                });
    if (NO_FILE.matcher(path).matches()) {
      throw Failure.contract(
          "Assay reads and writes local files only, not "
              + path.substring(0, path.indexOf(':') + 1)
              + " paths.",
          written.span());
    }
    if (path.isBlank() || path.indexOf(0) >= 0) {
      throw Failure.contract("This is no path.", written.span());
    }
    // A contract saved on Windows must find its files here too.
    return path.replace('\\', '/');
  }

  Path path(Scalar written) {
    try {
      return folder.resolve(expand(written)).normalize();
    } catch (InvalidPathException e) {
      throw Failure.contract("This is no path: " + e.getReason() + ".", written.span());
    }
  }
}
