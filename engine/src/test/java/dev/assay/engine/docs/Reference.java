package dev.assay.engine.docs;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.language.Grammar;
import dev.assay.engine.language.PipelineGrammar;
import dev.assay.engine.rules.DatasetRules;
import dev.assay.engine.rules.RowRules;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.steps.Steps;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The contract's keys as a page. */
final class Reference {
  static final String ORDERS =
      """
      id,email,plan,amount,day,closed,note,tags,scores,extra
      1,Ada@example.com ,free,20,2024-01-05,2024-01-07,ticket 41,new;web,"[3,5]","{""city"":""Oslo""}"
      2,bo@example.com,basic,80.5,2024-02-01,2024-02-01,,web,[],{}
      3,bo@example.com,basic,-4,2024-02-09,2024-02-10,refund,,[1],{}
      4,,trial,15,2024-03-01,2024-03-02,,,[],{}
      """;

  static final String PLANS =
      """
      code,monthly,start_date,end_date
      free,0,2023-01-01,
      basic,9,2024-02-05,
      """;

  private static final String INTRODUCTION =
      """
      # Contract reference

      Every key of a contract. [contract.md](contract.md) says how they work together, and
      [contract.schema.json](contract.schema.json) gives other editors the same keys.

      A required key is **bold**. One value may stand for a list of one, and `null` for a key that is not set.
      The examples run on these rows, with the second file as the link `plans`:

      ```csv
      %s```

      ```csv
      %s```
      """
          .formatted(ORDERS, PLANS);

  /** The contract text of each example, by its key. */
  static final Map<Key, String> EXAMPLES = examples();

  private final StringBuilder page = new StringBuilder();
  private final Set<Shape.Block> described = new HashSet<>(Set.of(Grammar.STAGE));

  private Reference() {}

  static String text() {
    Reference reference = new Reference();
    reference.section("", "", Grammar.CONTRACT, List.of(), 2);
    return INTRODUCTION + reference.page;
  }

  static String pipelineText() {
    Reference reference = new Reference();
    Stream.concat(
            Grammar.STAGE.keys().stream(), Stream.of(Grammar.CONTRACT.key("tests").orElseThrow()))
        .map(key -> blockOf(key.shape()))
        .forEach(reference.described::add);
    reference.described.add(PipelineGrammar.NODE);
    reference.section("", "", PipelineGrammar.FILE, List.of(), 2);
    reference.section("node", "", PipelineGrammar.NODE, List.of(), 2);
    return """
        # Pipeline file reference

        Every key of a pipeline file. [pipelines.md](pipelines.md) says how they work together, and
        [pipeline.schema.json](pipeline.schema.json) gives other editors the same keys. A required key is **bold**.
        `model`, `transformations`, `quality` and `tests` are as in [a contract](reference.md).
        """
        + reference.page;
  }

  private static Map<Key, String> examples() {
    Map<Key, String> examples = new LinkedHashMap<>();
    BiFunction<Key, String, String> entry = (key, example) -> key.name() + ": " + example;
    Steps.ALL.forEach(
        kind ->
            examples.put(
                kind.key(), "transformations:\n  - " + entry.apply(kind.key(), kind.example())));
    examples.put(
        Steps.EXTRACTION.key(), entry.apply(Steps.EXTRACTION.key(), Steps.EXTRACTION.example()));
    RowRules.LIST
        .kinds()
        .forEach(
            kind ->
                examples.put(
                    kind.key(),
                    "quality:\n  row_rules:\n    - " + entry.apply(kind.key(), kind.example())));
    DatasetRules.LIST
        .kinds()
        .forEach(
            kind ->
                examples.put(
                    kind.key(),
                    "quality:\n  dataset_rules:\n    - "
                        + entry.apply(kind.key(), kind.example())));
    return examples;
  }

  /**
   * Keys that the block shares with the one around it, such as a rule's name, are listed there
   * only.
   */
  private void section(String path, String lead, Shape.Block block, List<Key> shared, int level) {
    page.append("\n")
        .append("#".repeat(level))
        .append(" ")
        .append(path.isEmpty() ? "Top level" : path)
        .append("\n\n")
        .append(lead);
    List<Key> keys = block.keys().stream().filter(key -> !shared.contains(key)).toList();
    page.append("| Key | Takes | Meaning |\n|---|---|---|\n");
    keys.stream()
        .filter(key -> key.use() == Key.Use.OPTIONAL || key.use() == Key.Use.REQUIRED)
        .forEach(this::row);
    list("Accepted, and without effect", keys, Key.Use.NOTE);
    list("Refused", keys, Key.Use.REFUSED);
    for (Key key : keys) {
      Shape.Block inner = blockOf(key.shape());
      // The rules of a field are those of the stage, which come later.
      if (inner != null && !key.name().equals("rules") && described.add(inner)) {
        boolean isKind = EXAMPLES.containsKey(key) && !path.isEmpty();
        String name = path.isEmpty() || isKind ? key.name() : path + "." + key.name();
        section(name, leadOf(key, inner), inner, isKind ? keys : List.of(), path.isEmpty() ? 2 : 3);
      }
    }
  }

  private static String leadOf(Key key, Shape.Block block) {
    String phase =
        Steps.ALL.stream()
            .filter(kind -> kind.key().equals(key))
            .map(kind -> "Default phase: " + kind.phase().name().toLowerCase(Locale.ROOT) + ". ")
            .collect(joining());
    String notes =
        (phase
                + (block.shorthand() == null
                    ? ""
                    : "A bare value stands for `" + block.shorthand() + "`."))
            .strip();
    return (notes.isEmpty() ? "" : notes + "\n\n")
        + (EXAMPLES.containsKey(key) ? "```yaml\n" + EXAMPLES.get(key) + "\n```\n\n" : "");
  }

  private void row(Key key) {
    String name =
        key.use() == Key.Use.REQUIRED ? "**`" + key.name() + "`**" : "`" + key.name() + "`";
    String aliases = key.aliases().stream().map(alias -> ", `" + alias + "`").collect(joining());
    String fallback =
        key.fallback() == null || key.fallback().isEmpty()
            ? ""
            : " Default: `" + key.fallback() + "`.";
    page.append(
        "| %s%s | %s | %s%s |\n"
            .formatted(
                name,
                aliases,
                takes(key.shape()),
                key.help().replace("<", "\\<").replace("$", "\\$"),
                fallback));
  }

  private void list(String title, List<Key> keys, Key.Use use) {
    String names =
        keys.stream()
            .filter(key -> key.use() == use)
            .map(key -> "`" + key.name() + "`")
            .collect(joining(", "));
    page.append(names.isEmpty() ? "" : "\n" + title + ": " + names + ".\n");
  }

  private static String takes(Shape shape) {
    return switch (shape) {
      case Shape.Anything _ -> "anything";
      case Shape.Value value -> value.description();
      case Shape.Choice choice ->
          choice.words().stream().map(word -> "`" + word + "`").collect(joining(", "));
      case Shape.Many many -> "a list of " + plural(many.item());
      case Shape.Named named -> plural(named.value()) + " by name";
      case Shape.Block _ -> "keys";
    };
  }

  private static String plural(Shape shape) {
    if (shape instanceof Shape.Block) {
      return "entries";
    }
    return takes(shape).startsWith("a ") ? takes(shape).substring(2) + "s" : takes(shape);
  }

  private static Shape.Block blockOf(Shape shape) {
    return switch (shape) {
      case Shape.Block block -> block;
      case Shape.Many many -> blockOf(many.item());
      case Shape.Named named -> blockOf(named.value());
      default -> null;
    };
  }
}
