package dev.assay.engine.language;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The nodes of a pipeline file, and who depends on whom. */
final class NodeGraph {
  private final Map<String, Settings> nodes = new LinkedHashMap<>();

  NodeGraph(List<Settings> written, Consumer<Diagnostic> problems) {
    Set<String> taken = new HashSet<>();
    for (Settings node : written) {
      Scalar name = node.scalar("name").orElse(null);
      if (name == null) {
        continue;
      }
      if (!name.text().matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_ -]{0,99}")) {
        problems.accept(
            Diagnostic.error("Name a node with letters, digits and underscores.", name.span()));
      } else if (taken.add(name.text().toLowerCase(Locale.ROOT))) {
        nodes.put(name.text(), node);
      } else {
        problems.accept(
            Diagnostic.error("Two nodes are called \"" + name.text() + "\".", name.span()));
      }
    }
    for (Settings node : nodes.values()) {
      for (Scalar parent : node.list("depends_on")) {
        if (parent.text().equals(node.text("name"))) {
          problems.accept(Diagnostic.error("A node cannot depend on itself.", parent.span()));
        } else if (!nodes.containsKey(parent.text())) {
          problems.accept(Nearest.unknown("node", parent.text(), parent.inner(), nodes.keySet()));
        }
      }
    }
  }

  List<Settings> enabled() {
    return nodes.values().stream().filter(node -> node.flag("enabled")).toList();
  }

  Optional<Settings> named(String name) {
    return Optional.ofNullable(nodes.get(name));
  }

  /** The node whose rows this one takes, having no {@code read}. */
  Optional<Settings> feeder(Settings node) {
    return node.has("read")
        ? Optional.empty()
        : node.texts("depends_on").stream()
            .findFirst()
            .filter(name -> !name.equals(node.text("name")))
            .flatMap(this::named);
  }

  /** The node and all that depend on it, however indirectly. */
  List<Settings> downstream(Settings node) {
    return reach(node, (parent, child) -> child.texts("depends_on").contains(parent.text("name")));
  }

  /**
   * Whether a node's table keeps the rows of earlier runs. One without {@code write} keeps them
   * where it is given only new rows, so that a later node can tell those from the rest.
   */
  boolean accumulates(Settings node) {
    if (node.has("write")) {
      return NodeTarget.accumulates(node.block("write"));
    }
    if (node.has("read")) {
      return NodeSource.isStateful(node);
    }
    Optional<Settings> origin =
        reach(node, (child, parent) -> !child.has("write") && feeds(parent, child)).stream()
            .filter(each -> each.has("write") || each.has("read"))
            .findFirst();
    return origin.filter(this::accumulates).isPresent()
        && reach(node, (parent, child) -> !parent.has("write") && feeds(parent, child)).stream()
            .anyMatch(each -> each.has("write") && accumulates(each));
  }

  /** Whether any value of the node holds this word. */
  static boolean mentions(Node node, String word) {
    return Pattern.compile(
            "(?<![\\p{L}\\p{N}_])" + Pattern.quote(word) + "(?![\\p{L}\\p{N}_])",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(node.words())
        .find();
  }

  private boolean feeds(Settings parent, Settings child) {
    return feeder(child).filter(found -> found.span().equals(parent.span())).isPresent();
  }

  private List<Settings> reach(Settings start, BiPredicate<Settings, Settings> leads) {
    List<Settings> found = new ArrayList<>(List.of(start));
    Set<String> seen = new HashSet<>(Set.of(start.text("name")));
    for (int i = 0; i < found.size(); i++) {
      for (Settings other : nodes.values()) {
        if (leads.test(found.get(i), other) && seen.add(other.text("name"))) {
          found.add(other);
        }
      }
    }
    return found;
  }
}
