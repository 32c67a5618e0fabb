package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A .dmg. With MAC_SIGNING_NAME set, it is signed as that Developer ID of the keychain. */
record Mac(Project project) implements Platform {
  @Override
  public String name() {
    return "Assay Workbench";
  }

  @Override
  public Path image() {
    return project.images().resolve(name() + ".app");
  }

  @Override
  public Path app() {
    return image().resolve("Contents/app");
  }

  @Override
  public Path java() {
    return image().resolve("Contents/runtime/Contents/Home/bin/java");
  }

  @Override
  public List<String> types() {
    return List.of("dmg");
  }

  @Override
  public List<String> imageOptions() {
    return List.of(
        "--app-version", bundleVersion(),
        "--icon", project.source("icons/assay.icns").toString(),
        "--mac-package-identifier", "dev.assay.workbench",
        "--mac-package-name", "Assay",
        "--mac-app-category", "developer-tools");
  }

  /** The files that were added have broken the image's signature, without which it cannot start. */
  @Override
  public void finish() throws IOException {
    String signer = System.getenv().getOrDefault("MAC_SIGNING_NAME", "");
    List<String> command = new ArrayList<>();
    if (signer.isEmpty()) {
      command.addAll(List.of("codesign", "--force", "--deep", "--sign", "-", image().toString()));
    } else {
      command.addAll(
          List.of(Tools.JPACKAGE, "--type", "app-image", "--app-image", image().toString()));
      command.addAll(List.of("--mac-sign", "--mac-signing-key-user-name", signer));
    }
    Tools.run(command, Map.of());
  }

  @Override
  public Path wrap(String type) throws IOException {
    Path made =
        Tools.wrap(project, this, type, List.of("--app-version", bundleVersion()), Map.of());
    return Files.move(made, made.resolveSibling("assay-" + project.version() + "." + type));
  }

  /** jpackage refuses a bundle whose version starts with 0. */
  private String bundleVersion() {
    return project.version().startsWith("0.") ? "1" : project.version();
  }
}
