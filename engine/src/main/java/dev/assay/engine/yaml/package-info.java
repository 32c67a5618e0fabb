/** YAML as written: every node keeps its span, and every scalar stays text. */
@NullMarked
package dev.assay.engine.yaml;

import org.jspecify.annotations.NullMarked;
