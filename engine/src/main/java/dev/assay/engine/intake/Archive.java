package dev.assay.engine.intake;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A workbook's zip file, whose XML parts are streamed within a limit on how far they expand. */
final class Archive implements Closeable {
  private static final long ALWAYS_ALLOWED = 256L << 20;
  private static final int MOST_EXPANSION = 200;

  // Five hundred times what a cell can hold.
  private static final int LONGEST_TEXT = 16 << 20;

  private final ZipFile zip;
  private final Landing landing;
  private final long fileSize;
  private final Map<String, ZipEntry> entries = new HashMap<>();
  private final XMLInputFactory parsers = new WstxInputFactory();
  private long allowance;
  private long partSize = 1;
  private long partRead;

  Archive(Path file, Landing landing) throws IOException {
    this.landing = landing;
    fileSize = Files.size(file);
    allowance = Math.max(ALWAYS_ALLOWED, MOST_EXPANSION * fileSize);
    try {
      zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    } catch (ZipException _) {
      throw new Unreadable(
          "It is no .xlsx workbook, or is cut short. Save an old .xls file, or one with a password, as a plain .xlsx.");
    }
    zip.stream().forEach(entry -> entries.put(key(entry.getName()), entry));
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    parsers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    parsers.setProperty(WstxInputProperties.P_LAZY_PARSING, false);
    parsers.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, LONGEST_TEXT);
  }

  boolean has(String part) {
    return entries.containsKey(key(part));
  }

  /** The reader's stream closes with the archive. */
  XMLStreamReader open(String part, boolean showsProgress) throws IOException, XMLStreamException {
    ZipEntry entry = entries.get(key(part));
    if (entry == null) {
      throw new Unreadable("It is no .xlsx workbook, or is damaged: a part of it is missing.");
    } else if (entry.getSize() > allowance) {
      throw expandsTooFar();
    } else if (showsProgress) {
      partSize = Math.max(1, entry.getSize());
      partRead = 0;
    }
    return parsers.createXMLStreamReader(
        new Metered(new BufferedInputStream(zip.getInputStream(entry), 1 << 16), showsProgress));
  }

  /** Counts bytes against the limit. A shared string counts each time that a cell uses it. */
  void spend(long bytes) {
    allowance -= bytes;
    if (allowance < 0) {
      throw expandsTooFar();
    }
  }

  /** How far into the sheet reading has come, as a share of the file's size. */
  long bytesRead() {
    return (long) (fileSize * Math.min(1, (double) partRead / partSize));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  private static String key(String part) {
    return part.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
  }

  private static Unreadable expandsTooFar() {
    return new Unreadable(
        "The workbook expands past the limit of %d times its size, or %d MB if that is more. Save the sheet as CSV."
            .formatted(MOST_EXPANSION, ALWAYS_ALLOWED >> 20));
  }

  /** The size that a zip file states need not be true, so the bytes are counted too. */
  private final class Metered extends FilterInputStream {
    private final boolean showsProgress;
    private long sinceTag;

    Metered(InputStream part, boolean showsProgress) {
      super(part);
      this.showsProgress = showsProgress;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      landing.check();
      int count = in.read(into, offset, length);
      int untagged = 0;
      while (untagged < count && into[offset + count - 1 - untagged] != '>') {
        untagged++;
      }
      // The parser bounds text and attributes, but not names.
      sinceTag = untagged < count ? untagged : sinceTag + untagged;
      if (sinceTag > LONGEST_TEXT) {
        throw SheetRows.damaged(0);
      }
      spend(Math.max(0, count));
      partRead += showsProgress ? Math.max(0, count) : 0;
      return count;
    }
  }
}
