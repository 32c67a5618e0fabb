package dev.assay.engine.edit;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.language.Grammar;
import dev.assay.engine.language.PipelineGrammar;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * The changes that the window makes to one stage of a contract. Each is a single edit that keeps
 * comments and layout. A {@link Failure} says where the text does not allow it.
 */
public final class Edits {
  private static final List<String> FIELDS = List.of("model", "fields");
  private static final List<String> RULES = List.of("quality", "row_rules");
  private static final List<String> STEPS = List.of("transformations");
  private static final List<String> READING_ORDER =
      List.of("source", "model", "transformations", "quality", "materialization");

  private final String text;
  private final Mapping root;
  private final Optional<Mapping> override;
  private final boolean inNode;

  public Edits(String text, String stage) {
    this.text = text;
    if (!(Yaml.parse(text, _ -> {}) instanceof Mapping mapping)) {
      throw Failure.contract("A contract is made of keys with values.", Span.NONE);
    }
    root = mapping;
    inNode = Grammar.isPipelineFile(root);
    override =
        (inNode
                ? PipelineGrammar.nodes(root).stream()
                    .filter(node -> stage.equals(node.optional("name")))
                    .map(Settings::node)
                    .findFirst()
                : find(root, List.of("stages", stage)))
            .flatMap(Edits::asMapping);
  }

  /** A rule to fill in, which starts as a check that the column has a value. */
  public Snippet addRule(String column, Collection<String> takenNames) {
    String stem = (column + "_check").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_");
    String name = stem;
    for (int number = 2; takenNames.contains(name); number++) {
      name = stem + "_" + number;
    }
    String subject = Quoting.column(column);
    String condition = Snippet.blank("IS NOT NULL");
    // YAML would take a quote at the start of the value for its own.
    String sql = (subject.equals(column) ? subject : "(" + subject + ")") + " " + condition;
    return rowRule(Piece.pairs().and("name", name).and("sql", new Piece.Text(sql)));
  }

  public Snippet rowRule(Piece rule) {
    return add(RULES, rule);
  }

  public Snippet datasetRule(Piece rule) {
    return add(List.of("quality", "dataset_rules"), rule);
  }

  public Snippet step(Piece step) {
    return add(STEPS, step);
  }

  /** Adds a test at the top level. */
  public Snippet test(Piece test) {
    return new Graft(text)
        .merge(root, new Piece.Items(List.of(test)).under(List.of("tests")))
        .result();
  }

  public Snippet require(String column) {
    return rowRule(Piece.pairs().and("not_null", column));
  }

  public Snippet trim(String column) {
    Piece fields = Piece.inline().and("fields", Piece.list(List.of(column)));
    return step(Piece.pairs().and("trim", fields));
  }

  /** Each map has a field's name and other keys, which go into that field or into a new one. */
  public Snippet declare(List<Map<String, String>> fields) {
    Graft graft = new Graft(text);
    List<Piece> added = new ArrayList<>();
    for (Map<String, String> keys : fields) {
      Piece.Pairs pairs = Piece.inline().and(Piece.pairs(keys));
      field(requireNonNull(keys.get("name")))
          .ifPresentOrElse(field -> graft.merge(field, pairs), () -> added.add(pairs));
    }
    return (added.isEmpty() ? graft : append(graft, FIELDS, added)).result();
  }

  public Snippet declare(String column, String type) {
    SequencedMap<String, String> keys = new LinkedHashMap<>(Map.of("name", column));
    keys.putLast("type", type);
    return declare(List.of(keys));
  }

  /** Sets keys of the field or rule that stands at {@code entry}. */
  public Snippet set(Span entry, Map<String, String> keys) {
    return new Graft(text).merge(mappingAt(entry), Piece.pairs(keys)).result();
  }

  public Snippet replace(Scalar value, String replacement) {
    return new Graft(text).replace(value, Piece.text(replacement)).result();
  }

  /** Writes what was detected into {@code source.options}, or a node's {@code read.options}. */
  public Snippet pin(Map<String, String> options) {
    Mapping owner = owner(List.of("source"));
    Piece.Pairs pinned = Piece.pairs().and("options", Piece.pairs(options));
    if (owner.get("source").orElse(null) instanceof Scalar path && !path.isNull()) {
      Piece.Pairs source =
          Piece.pairs().and("path", path.text()).and("options", Piece.pairs(options));
      return new Graft(text).replace(path, source).result();
    }
    return new Graft(text).merge(owner, pinned.under(List.of(inNode ? "read" : "source"))).result();
  }

  /** The value of {@code key} in the entry at {@code entry}, at whatever depth. */
  public Optional<Scalar> valueIn(Span entry, String key) {
    return mappingsIn(root)
        .filter(
            mapping ->
                entry.contains(mapping.span().start()) && entry.contains(mapping.span().end()))
        .flatMap(mapping -> mapping.get(key).stream())
        .filter(Scalar.class::isInstance)
        .map(Scalar.class::cast)
        .findFirst();
  }

  private Snippet add(List<String> list, Piece item) {
    return append(new Graft(text), list, List.of(item)).result();
  }

  private Graft append(Graft graft, List<String> list, List<Piece> items) {
    Mapping owner = owner(list);
    var piece = (Piece.Pairs) new Piece.Items(items).under(list);
    List<String> later =
        READING_ORDER.subList(READING_ORDER.indexOf(list.getFirst()) + 1, READING_ORDER.size());
    return owner.span().equals(root.span())
        ? graft.mergeBefore(root, piece, later)
        : graft.merge(owner, piece);
  }

  // A list that the stage inherits is changed where it stands: one of its own would replace it.
  private Mapping owner(List<String> path) {
    if (inNode) {
      return override.orElseThrow(
          () -> Failure.contract("The node is gone or has another name. Try again.", Span.NONE));
    }
    return override
        .filter(
            stage ->
                find(stage, path).isPresent()
                    || stage.get(path.getFirst()).filter(Node::isNull).isPresent()
                    || find(root, path).isEmpty())
        .orElse(root);
  }

  private Optional<Mapping> field(String column) {
    return find(owner(FIELDS), FIELDS).stream()
        .flatMap(fields -> fields instanceof Sequence list ? list.items().stream() : Stream.empty())
        .flatMap(item -> asMapping(item).stream())
        .filter(
            field ->
                field.get("name").orElse(null) instanceof Scalar name
                    && name.text().equalsIgnoreCase(column))
        .findFirst();
  }

  private Mapping mappingAt(Span span) {
    return mappingsIn(root)
        .filter(mapping -> mapping.span().start() == span.start())
        .findFirst()
        .orElseThrow(() -> Failure.contract("The contract has changed since. Try again.", span));
  }

  private static Stream<Mapping> mappingsIn(Node node) {
    return switch (node) {
      case Scalar _ -> Stream.empty();
      case Sequence list -> list.items().stream().flatMap(Edits::mappingsIn);
      case Mapping mapping ->
          Stream.concat(
              Stream.of(mapping),
              mapping.entries().stream().flatMap(entry -> mappingsIn(entry.value())));
    };
  }

  private static Optional<Node> find(Mapping from, List<String> path) {
    Optional<Node> node = Optional.of(from);
    for (String key : path) {
      node = node.flatMap(Edits::asMapping).flatMap(mapping -> mapping.get(key));
    }
    return node;
  }

  private static Optional<Mapping> asMapping(Node node) {
    return node instanceof Mapping mapping ? Optional.of(mapping) : Optional.empty();
  }
}
