package dev.assay.engine.shape;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key of the contract language.
 *
 * @param help one sentence for the editor and the reference
 * @param aliases other spellings of the name
 * @param fallback the value that holds when the key is not written
 */
public record Key(
    String name,
    Shape shape,
    String help,
    Use use,
    List<String> aliases,
    @Nullable String fallback) {

  /** What Assay makes of the key. */
  public enum Use {
    OPTIONAL,
    REQUIRED,
    /** For readers: it changes no data. */
    NOTE,
    /** Part of the standard, but not carried out, so a contract that sets it does not run. */
    REFUSED
  }

  public static Key optional(String name, Shape shape, String help) {
    return new Key(name, shape, help, Use.OPTIONAL, List.of(), null);
  }

  public static Key required(String name, Shape shape, String help) {
    return new Key(name, shape, help, Use.REQUIRED, List.of(), null);
  }

  public static Key flag(String name, boolean fallback, String help) {
    return optional(name, Shape.Value.FLAG, help).orElse(String.valueOf(fallback));
  }

  public static Key note(String name, String help) {
    return new Key(name, Shape.ANYTHING, help, Use.NOTE, List.of(), null);
  }

  /** {@code help} says why, or what to write instead. */
  public static Key refused(String name, String help) {
    return new Key(name, Shape.ANYTHING, help, Use.REFUSED, List.of(), null);
  }

  /** Keys that share one line of help. */
  public static List<Key> each(BiFunction<String, String, Key> kind, String help, String... names) {
    return Stream.of(names).map(name -> kind.apply(name, help)).toList();
  }

  /** Sets the default. A refused key is accepted with this value. */
  public Key orElse(String value) {
    return new Key(name, shape, help, use, aliases, value);
  }

  public Key alias(String... names) {
    return new Key(name, shape, help, use, List.of(names), fallback);
  }

  public boolean answersTo(String written) {
    return name.equals(written) || aliases.contains(written);
  }
}
