package dev.assay.app.window.shell;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The worked examples that come with the program. */
enum Sample {
  CRM(
      "crm/customers.yaml",
      "Customers",
      "A CRM export with duplicates and bad values, taken through Bronze, Silver and Gold.",
      Feather.USERS),
  ORDERS(
      "orders/orders.yaml",
      "Orders",
      "Orders from a shop, with faults of their own to find.",
      Feather.SHOPPING_CART),
  TILLS(
      "tills/tills.yaml",
      "Till files",
      "A pipeline file that loads each day’s sales once, and adds them up.",
      Feather.GIT_MERGE);

  private final String contract;
  final String title;
  final String description;
  final Feather icon;

  Sample(String contract, String title, String description, Feather icon) {
    this.icon = icon;
    this.contract = contract;
    this.title = title;
    this.description = description;
  }

  /** Copies the files that are not there yet, so earlier edits stay, and gives the contract. */
  Path copyTo(Path samples) {
    Path copy = samples.resolve(contract);
    try {
      copyFolderOf(
          requireNonNull(Sample.class.getResource("samples/" + contract)).toURI(),
          requireNonNull(copy.getParent()));
      return copy;
    } catch (IOException e) {
      throw Failure.io("copy the sample to " + samples, e, Span.NONE);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  // One at a time: a double click asks twice, and a jar can be open under its address only once.
  static synchronized void copyFolderOf(URI packed, Path to) throws IOException {
    try (FileSystem _ =
        packed.getScheme().equals("jar") ? FileSystems.newFileSystem(packed, Map.of()) : null) {
      copyTree(requireNonNull(Path.of(packed).getParent()), to);
    }
  }

  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file).toString());
        if (!Files.exists(copy)) {
          Files.createDirectories(requireNonNull(copy.getParent()));
          Files.write(copy, Files.readAllBytes(file));
        }
      }
    }
  }
}
