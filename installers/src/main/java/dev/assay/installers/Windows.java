package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An .msi for one user, which needs no administrator. With WINDOWS_SIGNING_THUMBPRINT set, signtool
 * signs it with that certificate of the user's store.
 */
record Windows(Project project) implements Platform {
  /** By this a new release finds the one that it replaces, so it must never change. */
  private static final String UPGRADE_CODE = "6f1d5c0e-8a47-4b3a-9d52-3e7c41b9a6f8";

  private static final String TIME_SERVER = "http://timestamp.digicert.com";

  @Override
  public String name() {
    return "Assay Workbench";
  }

  @Override
  public Path image() {
    return project.images().resolve(name());
  }

  @Override
  public Path app() {
    return image().resolve("app");
  }

  @Override
  public Path java() {
    return image().resolve("runtime/bin/java.exe");
  }

  @Override
  public List<String> types() {
    return List.of("msi");
  }

  @Override
  public List<String> imageOptions() {
    return List.of(
        "--app-version", project.version(), "--icon", project.source("icons/assay.ico").toString());
  }

  @Override
  public void finish() throws IOException {
    sign(List.of(image().resolve(name() + ".exe"), image().resolve("assay.exe")));
  }

  @Override
  public Path wrap(String type) throws IOException {
    List<String> options =
        List.of(
            "--app-version",
            project.version(),
            // Not "Assay": that is the settings' folder, and uninstalling empties this one.
            "--install-dir",
            "Programs\\" + name(),
            "--win-per-user-install",
            "--win-menu",
            "--win-menu-group",
            "Assay",
            "--win-upgrade-uuid",
            UPGRADE_CODE);
    Path made = Tools.wrap(project, this, type, options, Map.of());
    sign(List.of(made));
    return Files.move(made, made.resolveSibling("assay-" + project.version() + "." + type));
  }

  private static void sign(List<Path> files) throws IOException {
    String thumbprint = System.getenv().getOrDefault("WINDOWS_SIGNING_THUMBPRINT", "");
    if (thumbprint.isEmpty()) {
      return;
    }
    List<String> command = new ArrayList<>(List.of("signtool", "sign", "/sha1", thumbprint));
    command.addAll(List.of("/fd", "sha256", "/tr", TIME_SERVER, "/td", "sha256"));
    for (Path file : files) {
      // jpackage leaves its launchers read-only.
      Files.setAttribute(file, "dos:readonly", false);
      command.add(file.toString());
    }
    Tools.run(command, Map.of());
  }
}
