package dev.assay.app.window.model;

import java.nio.file.Path;

/**
 * Where the window keeps things of its own.
 *
 * @param state the folder for settings and unsaved text
 * @param samples the folder that samples are copied to
 */
public record Home(Path state, Path samples) {}
