package dev.assay.spark.dialect;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The allow list of scalar functions. Each entry is held against DuckDB by a test. */
final class Functions {
  /** Collects entries. */
  static final class Entries {
    private final Map<String, Function<Call, Value>> entries = new HashMap<>();

    /** {@code names} have spaces between them. */
    void add(String names, Function<Call, Value> spelling) {
      Stream.of(names.split(" ", -1)).forEach(name -> entries.put(name, spelling));
    }

    /** For a function that never raises, and is null where an argument is. */
    void add(String names, int arguments, String template) {
      add(names, call -> call.only(call.size() == arguments).strict(template));
    }
  }

  private static final Map<String, Function<Call, Value>> ALL = all();

  private Functions() {}

  static Value call(Call call) {
    Function<Call, Value> spelling = ALL.get(call.name());
    if (spelling == null) {
      throw new Untranslatable("the function " + call.name());
    }
    return spelling.apply(call);
  }

  private static Map<String, Function<Call, Value>> all() {
    Entries list = new Entries();
    NumberFunctions.addTo(list);
    TextFunctions.addTo(list);
    RegexFunctions.addTo(list);
    TimeFunctions.addTo(list);
    ListFunctions.addTo(list);
    JsonFunctions.addTo(list);
    list.add("greatest least", Functions::extreme);
    list.add("error", call -> Value.nothing(call.type()).orNullAndFailingIf("true"));
    list.add("uuid uuidv4 gen_random_uuid", _ -> Value.of("uuid()", Type.TEXT));
    list.add("random", 0, "rand()");
    return Map.copyOf(list.entries);
  }

  private static Value extreme(Call call) {
    Scalars.requireFlat(call.argument(0));
    return call.size() == 1
        ? call.argument(0)
        : call.lenient(call.name() + "(" + SparkSql.places(call.size(), ", ") + ")");
  }
}
