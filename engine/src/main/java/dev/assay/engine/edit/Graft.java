package dev.assay.engine.edit;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Merges a piece into a contract's text: keys are added or set, and items are appended. No other
 * character is touched, so comments and layout stay.
 */
final class Graft {
  private final String text;
  private final List<TextEdit> edits = new ArrayList<>();

  Graft(String text) {
    this.text = text;
  }

  Graft merge(Mapping mapping, Piece piece) {
    if (!(piece instanceof Piece.Pairs pairs)) {
      throw byHand(mapping.span());
    }
    Piece.Pairs added = Piece.pairs();
    for (Map.Entry<String, Piece> wanted : pairs.entries().entrySet()) {
      Optional<Mapping.Entry> entry = mapping.entry(wanted.getKey());
      if (entry.isPresent()) {
        set(entry.get(), wanted.getValue(), isFlow(mapping));
      } else {
        added.and(wanted.getKey(), wanted.getValue());
      }
    }
    if (!added.entries().isEmpty()) {
      addEntries(mapping, added);
    }
    return this;
  }

  /** Adds a new top-level key before the first of {@code successors} and its comments, if any. */
  Graft mergeBefore(Mapping root, Piece.Pairs piece, List<String> successors) {
    Optional<Mapping.Entry> next =
        root.entries().stream().filter(entry -> successors.contains(entry.name())).findFirst();
    if (next.isEmpty()
        || isFlow(root)
        || root.entry(piece.entries().firstEntry().getKey()).isPresent()) {
      return merge(root, piece);
    }
    int at = Lines.start(text, next.get().span().start());
    while (at > 0 && text.startsWith("#", Lines.start(text, at - 1))) {
      at = Lines.start(text, at - 1);
    }
    int column = column(next.get().key());
    edits.add(TextEdit.insert(at, piece.lines(column) + "\n"));
    return this;
  }

  Graft replace(Node node, Piece piece) {
    edits.add(new TextEdit(node.span().start(), end(node), piece.flow()));
    return this;
  }

  /** All changes as one edit. It is refused where the result would not parse. */
  Snippet result() {
    edits.sort(Comparator.comparingInt(TextEdit::start));
    String changed = text;
    for (TextEdit edit : edits.reversed()) {
      changed = edit.applyTo(changed);
    }
    Snippet snippet = Snippet.of(TextEdit.between(text, changed));
    try {
      Yaml.parse(snippet.edit().applyTo(text), _ -> {});
    } catch (Failure failure) {
      throw byHand(failure.diagnostic().span());
    }
    return snippet;
  }

  private void set(Mapping.Entry entry, Piece piece, boolean inFlow) {
    Node value = entry.value();
    if (value.isNull() || (value instanceof Sequence list && list.items().isEmpty())) {
      fill(entry, piece, inFlow);
    } else if (value instanceof Mapping mapping) {
      merge(mapping, piece);
    } else if (value instanceof Sequence list && piece instanceof Piece.Items items) {
      append(list, items);
    } else if (piece instanceof Piece.Text) {
      replace(value, piece);
    } else {
      throw byHand(value.span());
    }
  }

  private void fill(Mapping.Entry entry, Piece piece, boolean inFlow) {
    int afterColon = text.indexOf(':', entry.key().span().end()) + 1;
    Span value = entry.value().span();
    int end = value.end() > value.start() ? value.end() : afterColon;
    if (inFlow || piece.fitsAt(Lines.column(text, afterColon) + 1)) {
      edits.add(new TextEdit(afterColon, end, " " + piece.flow()));
    } else {
      edits.add(new TextEdit(afterColon, end, ""));
      edits.add(TextEdit.insert(Lines.end(text, end), piece.below(column(entry.key()))));
    }
  }

  private void addEntries(Mapping mapping, Piece.Pairs added) {
    if (isFlow(mapping)) {
      addInFlow(mapping, mapping.entries().stream().map(Mapping.Entry::value).toList(), added);
    } else if (mapping.entries().isEmpty()) {
      edits.add(TextEdit.insert(text.length(), (text.isEmpty() ? "" : "\n") + added.lines(0)));
    } else {
      int column = column(mapping.entries().getFirst().key());
      addInBlock(
          mapping, column, (column == 0 ? "\n" : "") + " ".repeat(column) + added.block(column));
    }
  }

  private void append(Sequence list, Piece.Items items) {
    if (isFlow(list)) {
      addInFlow(list, list.items(), items);
    } else {
      int column =
          Lines.column(text, text.lastIndexOf('-', list.items().getFirst().span().start() - 1));
      addInBlock(list, column, " ".repeat(column) + items.block(column));
    }
  }

  private void addInFlow(Node collection, List<Node> members, Piece piece) {
    String flow = piece.flow();
    String inner = flow.substring(1, flow.length() - 1);
    edits.add(
        members.isEmpty()
            ? TextEdit.insert(collection.span().end() - 1, inner)
            : TextEdit.insert(members.getLast().span().end(), ", " + inner));
  }

  // Comments that are indented further belong to the last member, so the new one comes after them.
  private void addInBlock(Node collection, int column, String lines) {
    int at = Lines.end(text, end(collection));
    while (at < text.length()) {
      String next = text.substring(at + 1, Lines.end(text, at + 1));
      if (!next.stripLeading().startsWith("#") || Lines.depth(next) <= column) {
        break;
      }
      at += next.length() + 1;
    }
    edits.add(TextEdit.insert(at, "\n" + lines));
  }

  // A block scalar's span takes in the line ends after it.
  private int end(Node node) {
    int end = node.span().end();
    while (end > node.span().start() && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private boolean isFlow(Node node) {
    return node.span().end() > node.span().start()
        && "[{".indexOf(text.charAt(node.span().start())) >= 0;
  }

  private int column(Node node) {
    return Lines.column(text, node.span().start());
  }

  private static Failure byHand(Span span) {
    return Failure.contract(
        "Line "
            + span.line()
            + " is written in a form that Assay cannot add to. Make the change by hand.",
        span);
  }
}
