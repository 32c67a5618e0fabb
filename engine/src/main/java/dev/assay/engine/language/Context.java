package dev.assay.engine.language;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.trust.Access;
import dev.assay.engine.trust.Permits;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of a contract's parts share.
 *
 * @param file the contract's
 * @param environment the name of the chosen environment
 */
record Context(
    Path file,
    Map<String, String> variables,
    @Nullable String environment,
    Consumer<Diagnostic> problems,
    Permits permits) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");
  private static final Pattern NO_FILE = Pattern.compile("(?i)(table|env):.*|[a-z][a-z0-9+]+://.*");

  /** What the contract's paths start from. */
  Path folder() {
    return requireNonNull(file.getParent());
  }

  String fileName() {
    return String.valueOf(file.getFileName());
  }

  void error(String message, Span span) {
    problems.accept(Diagnostic.error(message, span));
  }

  void warning(String message, Span span) {
    problems.accept(Diagnostic.warning(message, span));
  }

  /** The value, unless making it fails: that is reported. */
  <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Failure failure) {
      problems.accept(failure.diagnostic());
      return Optional.empty();
    }
  }

  /** The same, but telling nobody of some problems. */
  Context silentOn(Predicate<Diagnostic> needless) {
    Consumer<Diagnostic> others =
        problem -> {
          if (!needless.test(problem)) {
            problems.accept(problem);
          }
        };
    return new Context(file, variables, environment, others, permits);
  }

  /**
   * Fails unless the user has agreed. What opens a connection or starts a script gets into a plan
   * only past this, so nothing that is done with a plan needs to ask again.
   */
  void require(Access access) {
    if (!permits.allow(access)) {
      throw Failure.contract(access.withheld());
    }
  }

  /** A password or a key, with its variables filled in. The plan will hide it. */
  String secret(Scalar written) {
    String value = fill(written);
    permits.keepSecret(value);
    return value;
  }

  /** The names of the variables in a text. */
  static List<String> variablesIn(Scalar written) {
    return VARIABLE.matcher(written.text()).results().map(found -> found.group(1)).toList();
  }

  /** A setting, with its variables filled in. */
  String fill(Scalar written) {
    return VARIABLE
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
  }

  /** A path or a glob, with its variables filled in. */
  String expand(Scalar written) {
    String path = fill(written);
    if (NO_FILE.matcher(path).matches()) {
      throw Failure.contract(
          "Assay does not support "
              + path.substring(0, path.indexOf(':') + 1)
              + " paths here. Sources and targets are local, or s3:// addresses.",
          written.span());
    }
    if (path.isBlank() || path.indexOf(0) >= 0) {
      throw Failure.contract("This is no path.", written.span());
    }
    // A contract saved on Windows must find its files here too.
    return path.replace('\\', '/');
  }

  Path path(Scalar written) {
    return Location.local(written, this).file(written.span());
  }
}
