package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;

/** SHA-256, spelt as {@code sha256sum} does. */
public final class Digest {
  private Digest() {}

  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(Keys.sha256().digest(bytes));
  }

  public static String of(Path file, Job job) {
    MessageDigest digest = Keys.sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        job.check();
        digest.update(buffer, 0, count);
      }
    } catch (IOException e) {
      throw Failure.io("read " + file, e, Span.NONE);
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
