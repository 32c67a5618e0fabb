package dev.assay.app;

import dev.assay.app.cli.Assay;
import dev.assay.app.window.Workbench;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // JSON is UTF-8 whatever the console's encoding.
    PrintWriter out =
        new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    PrintWriter err =
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    System.exit(
        new Assay(System.getenv(), file -> Workbench.open(file.orElse(null)))
            .execute(out, err, args));
  }
}
