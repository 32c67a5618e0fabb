package dev.assay.installers;

import java.nio.file.Path;

/**
 * Where the parts are, and where the results go.
 *
 * @param output each module's build folder, relative to it
 */
record Project(Path root, String output, String version) {
  Path built(String module) {
    return root.resolve(module).resolve(output);
  }

  /** A file of this module's own. */
  Path source(String name) {
    return root.resolve("installers").resolve(name);
  }

  Path images() {
    return source("target/image");
  }

  Path dist() {
    return source("target/dist");
  }

  Path work() {
    return source("target/work");
  }
}
