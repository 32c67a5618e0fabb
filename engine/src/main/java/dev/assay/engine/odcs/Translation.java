package dev.assay.engine.odcs;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.edit.Quoting;
import java.util.Collection;
import java.util.List;

/** A contract in another language, and what did not carry over, each as a sentence. */
public record Translation(String text, List<String> losses) {
  /** With the losses as comments above the text, where whoever opens the file sees them. */
  static Translation of(String heading, String body, Collection<String> losses) {
    String notes = losses.stream().map(loss -> Quoting.comment("- " + loss, 0)).collect(joining());
    return new Translation(
        Quoting.comment(heading + (losses.isEmpty() ? "" : " Not carried over:"), 0) + notes + body,
        List.copyOf(losses));
  }
}
