package dev.assay.engine.yaml;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Parses a text into nodes, within limits that keep the work in proportion to its length. */
public final class Yaml {
  public static final int MAX_LENGTH = 2_000_000;
  static final int MAX_DEPTH = 64;
  static final int MAX_VALUES = 500_000;

  /** An anchored node, with what each alias of it adds to the document. */
  private record Anchored(Node node, long values, int height) {}

  private final Document document;
  private final Iterator<Event> events;
  private final Consumer<Diagnostic> problems;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private int deepest;

  private Yaml(String text, Consumer<Diagnostic> problems) {
    document = new Document(text);
    // One buffer for all: the parser copies what it has read each time that it reads more.
    var settings = LoadSettings.builder().setBufferSize(text.length() + 2).build();
    events = new Parse(settings).parseString(text).iterator();
    this.problems = problems;
  }

  /**
   * The one document of a text.
   *
   * @param problems takes the faults that leave the rest readable, such as a repeated key
   * @throws Failure where the text is no YAML
   */
  public static Node parse(String text, Consumer<Diagnostic> problems) {
    if (text.length() > MAX_LENGTH) {
      throw tooLong();
    }
    Yaml yaml = new Yaml(text, problems);
    try {
      return yaml.onlyDocument();
    } catch (MarkedYamlEngineException e) {
      int at = yaml.offset(e.getProblemMark());
      boolean open =
          e.getContext() != null && e.getContext().matches(".*(flow|quoted|simple key).*");
      int from = open && e.getContextMark().isPresent() ? yaml.offset(e.getContextMark()) : at;
      throw Failure.contract(
          SyntaxHelp.pasted(text, from)
              .orElseGet(() -> SyntaxHelp.explain(e.getContext(), e.getProblem())),
          yaml.character(from));
    } catch (ReaderException e) {
      throw Failure.contract(
          "A contract cannot hold the control character U+%04X.".formatted(e.getCodePoint()),
          yaml.character(Math.max(0, text.indexOf(e.getCodePoint()))));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw Failure.contract("This is not valid YAML: " + e.getMessage(), Span.NONE);
    }
  }

  /** The text of a contract file. */
  public static String read(Path file) {
    try {
      if (Files.size(file) > 4L * MAX_LENGTH) {
        throw tooLong();
      }
      return Files.readString(file);
    } catch (CharacterCodingException _) {
      throw Failure.contract("The contract is not UTF-8 text. Save it as UTF-8.", Span.NONE);
    } catch (IOException e) {
      throw Failure.io("read " + file, e, Span.NONE);
    }
  }

  private static Failure tooLong() {
    return Failure.contract("A contract can be up to 2 million characters long.", Span.NONE);
  }

  private Node onlyDocument() {
    Node root = null;
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        Node next = node(event, 0);
        if (root != null && !next.isNull()) {
          throw Failure.contract(
              "A contract is one YAML document. Remove the --- above.", next.span());
        }
        root = next.isNull() ? root : next;
      }
    }
    return root == null ? Mapping.empty(Span.NONE) : root;
  }

  private Node node(NodeEvent event, int depth) {
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw Failure.contract(
            "No anchor above has this name. Text that starts with * needs quotes.", span(event));
      }
      count(anchored.values, depth + anchored.height, event);
      return anchored.node;
    }
    long before = values;
    int deepestOutside = deepest;
    deepest = depth;
    count(1, depth, event);
    Node node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : collection((CollectionStartEvent) event, depth);
    Anchored anchored = new Anchored(node, values - before, deepest - depth);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    deepest = Math.max(deepest, deepestOutside);
    return node;
  }

  private Scalar scalar(ScalarEvent event) {
    refuseOwnTag(event.getTag(), event);
    if (event.isPlain() && event.getValue().contains("\u00a0")) {
      SyntaxHelp.pasted(document.text(), span(event).start())
          .ifPresent(
              cause -> {
                throw Failure.contract(cause, span(event));
              });
    }
    return new Scalar(event.getValue(), event.isPlain(), span(event), document);
  }

  private Node collection(CollectionStartEvent start, int depth) {
    refuseOwnTag(start.getTag(), start);
    List<Node> children = new ArrayList<>();
    int end = offset(start.getEndMark());
    Event event = events.next();
    for (; !(event instanceof CollectionEndEvent); event = events.next()) {
      Node child = node((NodeEvent) event, depth + 1);
      children.add(child);
      end = Math.max(end, event instanceof AliasEvent ? span(event).end() : child.span().end());
    }
    // A block's end event lies past the comments and blank lines that follow it.
    Span span = document.span(span(start).start(), start.isFlow() ? span(event).end() : end);
    return start instanceof MappingStartEvent
        ? mapping(children, span)
        : new Sequence(List.copyOf(children), span);
  }

  private Mapping mapping(List<Node> children, Span span) {
    Map<String, Mapping.Entry> entries = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    for (int i = 0; i < children.size(); i += 2) {
      Node value = children.get(i + 1);
      if (!(children.get(i) instanceof Scalar key)) {
        throw Failure.contract(
            "A key must be plain text. Text that starts with { or [ needs quotes.",
            children.get(i).span());
      }
      if (key.plain() && key.text().equals("<<")) {
        merged.addAll(value instanceof Sequence list ? list.items() : List.of(value));
        continue;
      }
      Mapping.Entry first = entries.putIfAbsent(key.text(), new Mapping.Entry(key, value));
      if (first != null) {
        problems.accept(
            Diagnostic.error(
                "Duplicate key \"%s\": it also stands on line %d."
                    .formatted(key.text(), first.key().span().line()),
                key.span()));
      }
    }
    for (Node source : merged) {
      if (!(source instanceof Mapping mapping)) {
        throw Failure.contract("<< takes keys with values.", source.span());
      }
      mapping.entries().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
    }
    return new Mapping(List.copyOf(entries.values()), span);
  }

  private void count(long added, int depth, Event event) {
    values += added;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw Failure.contract(
          "A contract can nest up to " + MAX_DEPTH + " levels deep.", span(event));
    }
    if (values > MAX_VALUES) {
      throw Failure.contract(
          "A contract can hold up to 500,000 values, counting each alias in full.", span(event));
    }
  }

  private void refuseOwnTag(Optional<String> tag, Event event) {
    if (tag.filter(name -> !name.startsWith("tag:yaml.org")).isPresent()) {
      throw Failure.contract(
          "YAML tags are not supported. Text that starts with ! needs quotes.", span(event));
    }
  }

  private Span span(Event event) {
    int start = offset(event.getStartMark());
    int end = offset(event.getEndMark());
    while (end > start && Character.isWhitespace(document.text().charAt(end - 1))) {
      end--;
    }
    return document.span(start, end);
  }

  private Span character(int at) {
    return document.span(at, Math.min(at + 1, document.text().length()));
  }

  private int offset(Optional<Mark> mark) {
    return document.offsetOfCodePoint(mark.map(Mark::getIndex).orElse(0));
  }
}
