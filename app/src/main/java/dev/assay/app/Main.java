package dev.assay.app;

import dev.assay.app.cli.Assay;
import dev.assay.app.window.Workbench;
import dev.assay.engine.duck.Database;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // A command with a file needs DuckDB, whose library takes as long to load as the call to parse.
    Thread loading = Thread.ofPlatform().start(args.length > 1 ? Database::loadLibrary : () -> {});
    int status = execute(args);
    loading.join();
    System.exit(status);
  }

  static int execute(String... args) {
    Charset charset = outputCharset();
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, charset);
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, charset);
    return new Assay(System.getenv(), file -> Workbench.open(file.orElse(null)))
        .execute(out, err, args);
  }

  /**
   * A terminal gets its own encoding, which on Windows is seldom UTF-8. Files and pipes get UTF-8.
   */
  private static Charset outputCharset() {
    return Optional.ofNullable(System.console())
        .filter(Console::isTerminal)
        .map(Console::charset)
        .orElse(StandardCharsets.UTF_8);
  }
}
