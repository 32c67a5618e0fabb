package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes the app image, and wraps it in this platform's packages. */
public final class Packager {
  private static final long MOST_BYTES = 250_000_000;

  private Packager() {}

  /**
   * Takes the project's folder, the modules' output folder, the version, and the packages to make.
   */
  public static void main(String[] args) throws IOException {
    Project project =
        new Project(Path.of(args[0]).normalize(), args[1], args[2].replace("-SNAPSHOT", ""));
    Platform platform = Platform.current(project);
    for (Path folder : List.of(project.images(), project.dist(), project.work())) {
      Trees.delete(folder);
      Files.createDirectories(folder);
    }
    new Image(project, platform).make();
    System.out.println("Made " + platform.image());
    for (String type : types(args[3], platform)) {
      Path made = platform.wrap(type);
      System.out.printf("Made %s, %d MB%n", made, Files.size(made) / 1_000_000);
      if (Files.size(made) >= MOST_BYTES) {
        throw new IOException(made + " must stay under 250 MB.");
      }
    }
    Trees.delete(project.work());
  }

  private static List<String> types(String wanted, Platform platform) {
    return switch (wanted) {
      case "all" -> platform.types();
      case "none" -> List.of();
      default -> List.of(wanted.split(",", -1));
    };
  }
}
