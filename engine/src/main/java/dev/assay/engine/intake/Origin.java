package dev.assay.engine.intake;

import java.nio.file.Path;

/**
 * Where a row was read.
 *
 * @param line counted from 1: the line on which the record starts or, where {@code textual} is
 *     false, its row in the file or sheet
 */
public record Origin(Path file, long line, boolean textual) {}
