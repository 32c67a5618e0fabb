package dev.assay.engine.draft;

import dev.assay.engine.flow.Flow;
import dev.assay.engine.inspect.Distribution;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Listings;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.profile.ColumnProfile;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import java.util.List;

/**
 * One column of the rows that reach a stage's rules, and the changes that it suggests.
 *
 * @param bins its histogram; none for a column that is better shown by its common values
 */
public record ColumnReview(
    String type, ColumnProfile profile, List<Distribution.Bin> bins, List<Suggestion> suggestions) {
  /** The columns that can be reviewed. */
  public static List<String> columns(Flow flow) {
    return flow.typed().names().stream()
        .filter(name -> !flow.stage().lineage().covers(name))
        .toList();
  }

  public static ColumnReview of(Inspection in, String name) {
    Table typed = in.flow().typed();
    Slot column = typed.find(name).orElseThrow();
    ColumnProfile profile = ColumnProfile.of(in.evaluator(), typed.rows(), column);
    List<Distribution.Bin> bins =
        profile.isMeasure()
            ? Distribution.of(in, Listings.list(in, View.ALL.of(Subset.Whole.JUDGED), null), name)
                .map(Distribution::bins)
                .orElse(List.of())
            : List.of();
    return new ColumnReview(
        Listing.typeName(column), profile, bins, Suggestion.of(in.flow().stage(), profile));
  }
}
