package dev.assay.engine.examples;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import dev.assay.engine.core.Failure;
import java.util.List;
import java.util.Locale;

/** Test results in the form that CI servers read. */
public final class JUnitXml {
  private JUnitXml() {}

  public static String of(String suite, List<TestResult> results) {
    long failed = results.stream().filter(result -> result.fault() == Failure.Kind.DATA).count();
    long broken = results.stream().filter(result -> !result.passed()).count() - failed;
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\""
        + escapeXml10(suite)
        + "\" tests=\""
        + results.size()
        + "\" failures=\""
        + failed
        + "\" errors=\""
        + broken
        + "\">\n"
        + results.stream().map(result -> entry(suite, result)).collect(joining())
        + "</testsuite>\n";
  }

  private static String entry(String suite, TestResult result) {
    String problem =
        result.passed()
            ? ""
            : "<"
                + (result.fault() == Failure.Kind.DATA ? "failure" : "error")
                + " message=\""
                + escapeXml10(result.message())
                + "\"/>";
    return String.format(
        Locale.ROOT,
        "  <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">%s</testcase>\n",
        escapeXml10(suite),
        escapeXml10(result.name()),
        result.took().toMillis() / 1000.0,
        problem);
  }
}
