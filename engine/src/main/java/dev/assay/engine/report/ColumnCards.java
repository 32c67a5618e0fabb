package dev.assay.engine.report;

import dev.assay.engine.draft.ColumnReview;
import dev.assay.engine.inspect.Distribution;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.profile.ColumnProfile;
import dev.assay.engine.rel.Slot;
import java.util.List;

/** A card with a chart for each column. A masked one shows counts, and none of its values. */
final class ColumnCards {
  private static final int COMMON_VALUES = 5;

  private ColumnCards() {}

  static Html of(Inspection in) {
    return Html.all(
        ColumnReview.columns(in.flow()).stream()
            .map(name -> card(in, in.flow().typed().find(name).orElseThrow())));
  }

  private static Html card(Inspection in, Slot column) {
    in.evaluator().session().job().begin("Looking at " + column.name());
    ColumnReview review = ColumnReview.of(in, column.name());
    ColumnProfile profile = review.profile();
    Html chart;
    if (in.flow().outbound().hides(column) || column.masked()) {
      chart = Html.of("<p class=\"muted\">Masked.</p>");
    } else if (profile.isMeasure()) {
      chart = histogram(review.bins(), profile);
    } else {
      List<ColumnProfile.Share> common = profile.notable(COMMON_VALUES);
      chart =
          shares(
              profile.distinct() * 2 > profile.filled() && !profile.shapes().isEmpty()
                  ? profile.shapes()
                  : common,
              profile.filled());
    }
    return Html.of(
        "<div class=\"card\"><h3>%s <span class=\"muted\">%s</span></h3><p class=\"muted\">%s distinct · %s empty%s</p>%s</div>",
        column.name(),
        review.type(),
        profile.distinct(),
        profile.nulls() + profile.blank(),
        column.term().isText() ? "" : " or unreadable",
        chart);
  }

  private static Html histogram(List<Distribution.Bin> bins, ColumnProfile profile) {
    long tallest = bins.stream().mapToLong(Distribution.Bin::rows).max().orElse(1);
    return Html.of(
        "<div class=\"histogram\">%s</div><p class=\"range muted\"><span>%s</span><span>%s</span></p>",
        Html.all(
            bins.stream()
                .map(
                    bin ->
                        Html.of(
                            "<span title=\"%s: %s rows, %s failing\" style=\"height:%s\"><span class=\"bad\" style=\"height:%s\"></span></span>",
                            bin.label(),
                            bin.rows(),
                            bin.failing(),
                            Html.length(bin.rows(), tallest),
                            Html.length(bin.failing(), bin.rows())))),
        String.valueOf(profile.least()),
        String.valueOf(profile.greatest()));
  }

  private static Html shares(List<ColumnProfile.Share> shares, long whole) {
    return Html.all(
        shares.stream()
            .map(
                share ->
                    Html.of(
                        "<div class=\"share\"><span>%s</span>%s<span>%s</span></div>",
                        HtmlReport.shortened(share.label()),
                        Html.bar(share.rows(), whole, "plain"),
                        share.rows())));
  }
}
