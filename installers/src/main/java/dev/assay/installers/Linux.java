package dev.assay.installers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A .deb and an .rpm that install into /opt/assay, and an archive that works where it is unpacked.
 */
record Linux(Project project) implements Platform {
  private static final Map<String, String> PACKING =
      Map.of(
          "SOURCE_DATE_EPOCH", String.valueOf(Image.DATE.getEpochSecond()),
          // The usual level takes minutes, to save a tenth.
          "DPKG_DEB_COMPRESSOR_TYPE", "xz",
          "DPKG_DEB_COMPRESSOR_LEVEL", "1");

  @Override
  public String name() {
    return "assay-workbench";
  }

  @Override
  public Path image() {
    return project.images().resolve(name());
  }

  @Override
  public Path app() {
    return image().resolve("lib/app");
  }

  @Override
  public Path java() {
    return image().resolve("lib/runtime/bin/java");
  }

  @Override
  public List<String> types() {
    List<String> types = new ArrayList<>(List.of("tar.gz"));
    if (Tools.has(".deb", "dpkg-deb", "fakeroot")) {
      types.add("deb");
    }
    if (Tools.has(".rpm", "rpmbuild")) {
      types.add("rpm");
    }
    return types;
  }

  @Override
  public List<String> imageOptions() {
    return List.of(
        "--app-version", project.version(), "--icon", project.source("icons/assay.png").toString());
  }

  /**
   * A script takes the place of jpackage's launchers, which ask rpm and dpkg at every start who
   * owns them, and cannot set the variables that the JVM needs.
   */
  @Override
  public void finish() throws IOException {
    for (String launcher : List.of(name(), "assay")) {
      Path script = image().resolve("bin").resolve(launcher);
      Files.write(script, Files.readAllBytes(project.source("linux/launcher")));
      Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
      Files.delete(app().resolve(launcher + ".cfg"));
    }
    Files.delete(image().resolve("lib/libapplauncher.so"));
    Files.copy(project.root().resolve("scripts/jvm.options"), app().resolve("jvm.options"));
    Files.copy(project.source("linux/assay.desktop"), image().resolve("lib/assay.desktop"));
    // Whatever the builder's umask, every user can run what root installs.
    Tools.run(List.of("chmod", "-R", "u+w,go=rX", image().toString()), Map.of());
  }

  @Override
  public Path wrap(String type) throws IOException {
    if (type.equals("tar.gz")) {
      return archive();
    }
    List<String> options =
        List.of(
            "--app-version", project.version(),
            "--linux-package-name", "assay",
            "--resource-dir", project.source("linux").toString());
    return Tools.wrap(project, this, type, options, PACKING);
  }

  private Path archive() throws IOException {
    String name = "assay-" + project.version();
    Path archive =
        project.dist().resolve(name + "-linux-" + System.getProperty("os.arch") + ".tar.gz");
    Tools.run(
        List.of(
            "tar",
            "--create",
            "--gzip",
            "--owner=0",
            "--group=0",
            "--transform=s/^" + name() + "/" + name + "/",
            "--file=" + archive,
            "--directory=" + project.images(),
            name()),
        Map.of());
    return archive;
  }
}
