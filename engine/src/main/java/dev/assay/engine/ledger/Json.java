package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.storage.Volume;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Records as JSON files, each of which names its format. */
public final class Json {
  public static final int FORMAT = 1;

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  /** A stored record, which a release reads only if it knows the format. */
  public interface Versioned {
    int format();
  }

  private Json() {}

  public static byte[] bytes(Versioned value) {
    return MAPPER.writeValueAsBytes(value);
  }

  public static JsonNode tree(Versioned value) {
    return MAPPER.valueToTree(value);
  }

  static <T extends Versioned> Optional<T> read(Volume volume, Path file, Class<T> type) {
    return volume.read(file).map(bytes -> parse(bytes, type, file));
  }

  /** {@code origin} is named where the bytes cannot be read. */
  public static <T extends Versioned> T parse(byte[] bytes, Class<T> type, Path origin) {
    try {
      T value = MAPPER.readValue(bytes, type);
      if (value != null && value.format() <= FORMAT) {
        return value;
      }
    } catch (JacksonException _) {
      // A later format need not fit the record either.
    }
    throw Failure.resource(
        "Cannot read " + origin + ": it is damaged, or a later release of Assay wrote it.",
        Span.NONE);
  }
}
