package dev.assay.engine.trust;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Values that appear in no output, message or log. */
public final class Secrets {
  public static final Secrets NONE = new Secrets(Set.of());

  private static final String HIDDEN = "***";
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i).*(PASSWORD|PASSWD|_PWD|_PASS|SECRET|TOKEN|_SALT|CONNECTION_STRING"
              + "|(SECRET|ACCESS|API|PRIVATE|ACCOUNT)_?KEY)");
  // Switches such as USE_TOKEN=1 have such names too.
  private static final Pattern SWITCH = Pattern.compile("(?i).{0,3}|true|false|none");
  // A shorter one would be found inside ordinary words, which would also give it away.
  private static final int FOUND_ANYWHERE = 8;

  private final Set<String> values;
  private final Pattern pattern;

  private Secrets(Set<String> values) {
    this.values = values;
    pattern =
        Pattern.compile(
            values.stream()
                .flatMap(Secrets::spellings)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(
                    value ->
                        value.length() >= FOUND_ANYWHERE
                            ? Pattern.quote(value)
                            : "(?<![\\p{L}\\p{N}])" + Pattern.quote(value) + "(?![\\p{L}\\p{N}])")
                .collect(joining("|")));
  }

  /** The variables of an environment whose names say that they are secret. */
  public static Secrets in(Map<String, String> variables) {
    return NONE.and(
        variables.entrySet().stream()
            .filter(variable -> SECRET_NAME.matcher(variable.getKey()).matches())
            .map(Map.Entry::getValue)
            .filter(value -> !SWITCH.matcher(value).matches())
            .toList());
  }

  public Secrets and(Collection<String> more) {
    return new Secrets(
        Stream.concat(values.stream(), more.stream().filter(value -> !value.isBlank()))
            .collect(toSet()));
  }

  public String hide(String text) {
    return values.isEmpty() ? text : pattern.matcher(text).replaceAll(HIDDEN);
  }

  public Diagnostic hide(Diagnostic diagnostic) {
    return diagnostic.withMessage(hide(diagnostic.message()));
  }

  public Failure hide(Failure failure) {
    return new Failure(failure.kind(), hide(failure.diagnostic()));
  }

  @Override
  public String toString() {
    return HIDDEN;
  }

  /** Libraries quote URLs in their messages. */
  private static Stream<String> spellings(String value) {
    String encoded = URLEncoder.encode(value, StandardCharsets.UTF_8);
    return Stream.of(value, encoded, encoded.replace("+", "%20"));
  }
}
