package dev.assay.engine.intake;

import java.nio.file.Path;
import java.util.Map;

/**
 * What was worked out about a file.
 *
 * @param summary for a status bar, such as "UTF-8 · comma · header on line 1"
 * @param options the {@code source.options} that would pin it, and change nothing for any file of
 *     the batch
 */
public record Detection(Path file, String summary, Map<String, String> options) {}
