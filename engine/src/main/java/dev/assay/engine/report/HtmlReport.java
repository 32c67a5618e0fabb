package dev.assay.engine.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.inspect.Excerpt;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One page about a stage, for someone who has neither the contract nor Assay. It loads nothing and
 * runs no script.
 */
public record HtmlReport(Inspection in, Plan plan, Outcome outcome) {
  private static final int EXAMPLES = 5;
  private static final int LONGEST_CELL = 120;

  /** {@code caveat} stands below the counts. */
  public String render(Instant now, Optional<String> caveat) {
    Stage stage = outcome.flow().stage();
    String title =
        requireNonNullElse(
            stage.settings().block("info").optional("title"),
            String.valueOf(plan.file().getFileName()));
    Counts counts = outcome.counts();
    return Html.of(
            """
            <!doctype html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>%s: data quality</title><style>%s</style></head><body><main>
            <h1>%1$s</h1><p class="muted">%s%s · all rows counted</p>
            <p class="lead"><b class="good">%s good</b> and <b class="bad">%s quarantined</b> (%s), of %s read.</p>%s
            <h2>Where the rows went</h2><table>%s</table>%s
            <h2>Rules</h2>%s%s%s
            <h2>Columns</h2><div class="cards">%s</div>
            </main></body></html>
            """,
            title,
            style(),
            plan.stages().size() > 1 ? "Stage " + stage.title() + " · " : "",
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
                .withZone(ZoneOffset.UTC)
                .format(now),
            counts.good(),
            counts.quarantined(),
            Numerals.percent(counts.quarantined(), counts.good() + counts.quarantined()),
            counts.source(),
            Html.all(
                outcome.gates().stream()
                    .map(
                        gate ->
                            Html.of("<p class=\"gate\">A run would stop: %s</p>", gate.message()))),
            flow(counts),
            Html.all(caveat.stream().map(text -> Html.of("<p class=\"muted\">%s</p>", text))),
            rules(),
            measures(),
            examples(),
            ColumnCards.of(in))
        .markup();
  }

  static String shortened(String text) {
    return text.length() > LONGEST_CELL
        ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL / 2)) + "…"
        : text;
  }

  private static Html flow(Counts counts) {
    long whole = Math.max(counts.source(), counts.source() + counts.reshaped());
    record Stretch(String label, long rows, String style) {}
    return Html.all(
        Stream.of(
                new Stretch("Read", counts.source(), "plain"),
                new Stretch("Malformed", counts.malformed(), "bad"),
                new Stretch("Duplicates", counts.deduplicated(), "idle"),
                new Stretch("Filtered", counts.filtered(), "idle"),
                new Stretch(
                    counts.reshaped() < 0 ? "Fewer by reshaping" : "More by reshaping",
                    Math.abs(counts.reshaped()),
                    "idle"),
                new Stretch("Quarantined", counts.quarantined(), "bad"),
                new Stretch("Good", counts.good(), "good"))
            .filter(
                stretch ->
                    stretch.rows > 0
                        || Set.of("Read", "Quarantined", "Good").contains(stretch.label))
            .map(
                stretch ->
                    Html.of(
                        "<tr><th>%s</th><td class=\"count\">%s</td><td class=\"wide\">%s</td></tr>",
                        stretch.label,
                        stretch.rows,
                        Html.bar(stretch.rows, whole, stretch.style))));
  }

  private List<RuleResult> ranked() {
    return outcome.rules().stream()
        .sorted(Comparator.comparingLong(RuleResult::failed).reversed())
        .toList();
  }

  private Html rules() {
    if (outcome.rules().isEmpty()) {
      return Html.of("<p class=\"muted\">This stage has no row rules.</p>");
    }
    long most = ranked().getFirst().failed();
    return Html.of(
        "<table><tr class=\"head\"><th>Rule</th><th>A row passes when</th><th class=\"count\">Fail</th><th class=\"count\">Fail only this</th><th></th></tr>%s</table>",
        Html.all(
            ranked().stream()
                .map(
                    rule ->
                        Html.of(
                            "<tr><th>%s <span class=\"muted\">%s</span></th><td><code>%s</code></td><td class=\"count\">%s</td><td class=\"count\">%s</td><td class=\"chart\">%s</td></tr>",
                            rule.label().name(),
                            rule.label().stops() ? "" : rule.label().severity().word(),
                            rule.checks().isEmpty() ? "" : rule.checks().getLast().sql(),
                            rule.failed(),
                            rule.only(),
                            Html.bar(
                                rule.failed(), most, rule.label().stops() ? "bad" : "idle")))));
  }

  private Html measures() {
    return outcome.measures().isEmpty()
        ? Html.NOTHING
        : Html.of(
            "<h2>Rules on the good rows as a whole</h2><table>%s</table>",
            Html.all(
                outcome.measures().stream()
                    .map(
                        measure ->
                            Html.of(
                                "<tr><th>%s</th><td><b class=\"%s\">%s</b></td><td class=\"wide\">%s</td></tr>",
                                measure.rule().label().name(),
                                measure.passed() ? "good" : "bad",
                                measure.passed() ? "passed" : "failed",
                                measure.verdict()))));
  }

  private Html examples() {
    List<Html> tables =
        ranked().stream().filter(rule -> rule.failed() > 0).map(this::examples).toList();
    return tables.isEmpty()
        ? Html.NOTHING
        : Html.of("<h2>Failing rows</h2>%s", Html.all(tables.stream()));
  }

  private Html examples(RuleResult rule) {
    Excerpt rows =
        Excerpt.of(in, View.ALL.of(new Subset.Failing(rule.label().name(), Subset.Share.ALL)));
    return Html.of(
        "<h3>%s <span class=\"muted\">%s%s</span></h3><div class=\"scroll\"><table class=\"rows\"><tr class=\"head\"><th>Where</th>%s</tr>%s</table></div>",
        rule.label().name(),
        rows.size() > EXAMPLES ? "the first " + EXAMPLES + " of " : "",
        Numerals.count(rows.size(), "row"),
        Html.all(rows.columns().stream().map(name -> Html.of("<th>%s</th>", name))),
        Html.all(rows.first(EXAMPLES).stream().map(HtmlReport::row)));
  }

  private static Html row(Excerpt.Line line) {
    Origin origin = line.origin();
    return Html.of(
        "<tr><td class=\"muted\">%s</td>%s</tr>",
        origin == null ? "" : origin.file().getFileName() + ":" + origin.line(),
        Html.all(
            line.cells().stream()
                .map(
                    cell ->
                        Html.of(
                            "<td%s>%s</td>",
                            Html.of(cell.failed() ? " class=\"failed\"" : ""),
                            cell.text() == null
                                ? Html.of("<i class=\"muted\">empty</i>")
                                : shortened(cell.text())))));
  }

  private static Html style() {
    try (InputStream css = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new Html(new String(css.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
