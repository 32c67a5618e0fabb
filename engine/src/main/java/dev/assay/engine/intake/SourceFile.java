package dev.assay.engine.intake;

import java.nio.file.Path;

/**
 * A file as it was when it was listed. {@code stamp} changes whenever it is written or replaced.
 */
public record SourceFile(Path path, long size, String stamp) {}
