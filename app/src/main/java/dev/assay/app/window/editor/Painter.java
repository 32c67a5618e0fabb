package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Coalesced;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Styles the text. It touches only what changed, since each touched line is built anew. */
final class Painter {
  private static final int UNKNOWN = -1;
  // Changes closer than this are made in one call, which costs less than two.
  private static final int GAP = 120;

  private final CodeArea area;
  private final Coalesced repaint = new Coalesced(this::paint);
  private final Map<String, List<Ink.Stroke>> layers = new HashMap<>();
  private int[] painted;

  Painter(CodeArea area) {
    this.area = area;
    painted = new int[area.getLength()];
    area.multiPlainChanges().subscribe(changes -> changes.forEach(this::follow));
    paint();
  }

  /** Replaces one layer of marks over the syntax colours. */
  void mark(String layer, List<Ink.Stroke> strokes) {
    if (!strokes.equals(layers.put(layer, strokes))) {
      repaint.ask();
    }
  }

  private void follow(PlainTextChange change) {
    int[] next = new int[painted.length + change.getNetLength()];
    System.arraycopy(painted, 0, next, 0, change.getPosition());
    Arrays.fill(next, change.getPosition(), change.getInsertionEnd(), UNKNOWN);
    System.arraycopy(
        painted,
        change.getRemovalEnd(),
        next,
        change.getInsertionEnd(),
        painted.length - change.getRemovalEnd());
    painted = next;
    repaint.ask();
  }

  private void paint() {
    int[] wanted = Syntax.of(area.getText());
    for (List<Ink.Stroke> layer : layers.values()) {
      for (Ink.Stroke stroke : layer) {
        for (int at = stroke.start(); at < Math.min(stroke.end(), wanted.length); at++) {
          wanted[at] |= stroke.ink().bit();
        }
      }
    }
    for (int from = 0; from < wanted.length; from++) {
      if (wanted[from] != painted[from]) {
        int last = from;
        for (int at = from; at < wanted.length && at - last < GAP; at++) {
          last = wanted[at] == painted[at] ? last : at;
        }
        apply(wanted, from, last + 1);
        from = last;
      }
    }
    painted = wanted;
  }

  private void apply(int[] inks, int from, int to) {
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    for (int start = from, at = from + 1; at <= to; at++) {
      if (at == to || inks[at] != inks[start]) {
        spans.add(Ink.styleClasses(inks[start]), at - start);
        start = at;
      }
    }
    area.setStyleSpans(from, spans.create());
  }
}
