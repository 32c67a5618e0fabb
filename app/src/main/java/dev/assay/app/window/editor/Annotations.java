package dev.assay.app.window.editor;

import static java.util.stream.Collectors.toSet;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.model.Debugger;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Lines;
import dev.assay.engine.edit.TextEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional;

/** Writes the results into the text, and keeps them at their lines while it is edited. */
final class Annotations {
  private final Workspace workspace;
  private final CodeArea area;
  private final Painter painter;
  private final Gutter gutter;
  private List<Badge> badges = List.of();

  Annotations(Workspace workspace, CodeArea area, Painter painter, Gutter gutter) {
    this.workspace = workspace;
    this.area = area;
    this.painter = painter;
    this.gutter = gutter;
    Live live = workspace.live();
    live.counted()
        .subscribe(
            counted -> badges = counted.map(in -> Badge.of(in, workspace)).orElse(List.of()));
    new Coalesced(this::underline).follow(workspace.document().text(), live.findings());
    new Coalesced(this::margins)
        .follow(
            workspace.document().text(),
            live.counted(),
            live.settled(),
            workspace.browsing().rule(),
            workspace.debugger().breakpoints(),
            workspace.debugger().position());
  }

  /** The contract's diagnostics, each with the stretch that it has in the present text. */
  List<Map.Entry<Ink.Stroke, Diagnostic>> problems() {
    Live.Findings findings = workspace.live().findings().get();
    String text = workspace.document().text().get();
    TextEdit since = workspace.document().since(findings.text());
    List<Map.Entry<Ink.Stroke, Diagnostic>> problems = new ArrayList<>();
    for (Diagnostic problem : findings.all()) {
      if (problem.file() == null && !problem.span().equals(Span.NONE) && !text.isEmpty()) {
        int start = Math.min(since.moved(problem.span().start()), text.length() - 1);
        // There is nothing to underline at a line's end, and a whole block would be too much.
        while (start > 0 && text.charAt(start) == '\n') {
          start--;
        }
        int end =
            Math.max(
                start + 1, Math.min(since.moved(problem.span().end()), Lines.end(text, start)));
        problems.add(
            Map.entry(
                new Ink.Stroke(start, end, problem.isError() ? Ink.ERROR : Ink.WARNING), problem));
      }
    }
    problems.sort(Comparator.comparingInt(problem -> problem.getKey().start()));
    return problems;
  }

  private void underline() {
    painter.mark("problems", problems().stream().map(Map.Entry::getKey).toList());
  }

  private void margins() {
    Evaluated in = workspace.live().counted().get().orElse(null);
    if (in == null) {
      gutter.show(Margins.NONE);
      return;
    }
    TextEdit since = workspace.document().since(in.text());
    ToIntFunction<Integer> line = offset -> lineOf(since.moved(offset));
    Map<Integer, List<Badge>> byLine = new HashMap<>();
    badges.forEach(
        badge ->
            byLine
                .computeIfAbsent(line.applyAsInt(badge.span().start()), _ -> new ArrayList<>())
                .add(badge));
    byLine.replaceAll((_, all) -> withoutSpareTicks(all));
    Optional<Span> band =
        workspace
            .browsing()
            .rule()
            .get()
            .flatMap(in.outcome()::rule)
            .map(rule -> rule.label().span());
    Debugger debugger = workspace.debugger();
    gutter.show(
        new Margins(
            byLine,
            debugger.breakpoints().get().stream().map(this::lineOf).collect(toSet()),
            in.points().stream()
                .filter(in::isWritten)
                .map(point -> line.applyAsInt(point.span().start()))
                .collect(toSet()),
            debugger
                .position()
                .get()
                .map(Debugger.Position::point)
                .filter(in::isWritten)
                .map(point -> line.applyAsInt(point.span().start()))
                .orElse(-1),
            band.map(span -> line.applyAsInt(span.start())).orElse(0),
            band.map(span -> line.applyAsInt(span.end() - 1) + 1).orElse(0),
            workspace.live().settled().get()));
  }

  // A field has several rules. One tick says that all pass, and none stands beside a count.
  private static List<Badge> withoutSpareTicks(List<Badge> all) {
    List<Badge> others = all.stream().filter(badge -> badge.tone() != Tone.SUCCESS).toList();
    return others.isEmpty() ? all.subList(0, 1) : others;
  }

  private int lineOf(int offset) {
    return area.offsetToPosition(
            Math.clamp(offset, 0, area.getLength()), TwoDimensional.Bias.Forward)
        .getMajor();
  }
}
