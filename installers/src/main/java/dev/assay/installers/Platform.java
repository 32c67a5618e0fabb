package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What differs between the systems' images and packages. */
sealed interface Platform permits Linux, Mac, Windows {
  static Platform current(Project project) {
    String system = System.getProperty("os.name");
    return system.startsWith("Windows")
        ? new Windows(project)
        : system.startsWith("Mac") ? new Mac(project) : new Linux(project);
  }

  /** The window's launcher. The command's is "assay", and some file systems ignore letter case. */
  String name();

  Path image();

  /** The folder in the image for the jars. */
  Path app();

  /** The runtime's own launcher in the image. */
  Path java();

  /** The package types that this machine has the tools for. */
  List<String> types();

  /** What jpackage needs to make the image. */
  List<String> imageOptions();

  /** The last changes to the image, once all else is in it. */
  void finish() throws IOException;

  /** Makes a package, and gives its file. */
  Path wrap(String type) throws IOException;
}
