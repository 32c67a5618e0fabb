package dev.assay.installers;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts the list of libraries, and the notices that each carries, where a user can read them. */
final class Licences {
  private static final String NOTICES = "*{LICENSE,LICENCE,NOTICE,license,notice}{,.txt,.md,-*}";

  private Licences() {}

  static void gather(Project project, Path app) throws IOException {
    Path licences = app.resolve("licences");
    Trees.copy(project.source("licences"), licences);
    Trees.copy(project.built("installers").resolve("libraries"), licences);
    for (Path jar : Trees.files(app, "*.jar")) {
      Path own = licences.resolve("notices").resolve(Trees.name(jar).replaceFirst("\\.jar$", ""));
      try (FileSystem entries = FileSystems.newFileSystem(jar)) {
        for (Path notice : Trees.files(entries.getPath("/"), NOTICES)) {
          String name = notice.toString().replaceFirst("^/(META-INF/)?", "").replace('/', '-');
          Files.write(Files.createDirectories(own).resolve(name), Files.readAllBytes(notice));
        }
      }
    }
  }
}
