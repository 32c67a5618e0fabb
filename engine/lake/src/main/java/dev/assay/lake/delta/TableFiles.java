package dev.assay.lake.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.core.Job;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.storage.Volume;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;

/** Shows Kernel one table's files, wherever they lie, and no others. */
record TableFiles(DeltaTable table) implements FileIO {
  /** Kernel knows every table by this name, so no folder's name has to pass for a URI. */
  static final String ROOT = "assay:/table";

  /** The file that an action of the log names. */
  Path atUri(String uri) {
    if (uri.matches("(?s)[A-Za-z][\\w+.-]*:/.*")) {
      throw outside(uri);
    }
    return resolve(URLDecoder.decode(uri.replace("+", "%2B"), UTF_8));
  }

  /** How an action of the log names a file. */
  String uriOf(Path file) {
    return URLEncoder.encode(nameOf(file), UTF_8)
        .replace("+", "%20")
        .replace("%3D", "=")
        .replace("%2F", "/");
  }

  private String nameOf(Path file) {
    return table.path().relativize(file).toString().replace(File.separatorChar, '/');
  }

  private Path resolve(String name) {
    Path file = table.path().resolve(name).normalize();
    if (!file.startsWith(table.path())) {
      throw outside(name);
    }
    return file;
  }

  private static Unsupported outside(String name) {
    return new Unsupported(
        "files outside a table's folder, as a shallow clone has them (" + name + ")");
  }

  private Path fileOf(String path) {
    if (!path.startsWith(ROOT + "/")) {
      throw outside(path);
    }
    return resolve(path.substring(ROOT.length() + 1));
  }

  /** Where it can be opened on this machine. */
  Path local(String path) throws FileNotFoundException {
    Volume.Item item = item(path);
    return table.volume().fetch(item.path(), item.tag(), new Job());
  }

  interface Content {
    void writeTo(Path file) throws IOException;
  }

  /** Puts a whole file into the log, by way of a hidden one from which a rename reaches it. */
  void replace(String path, Content content) throws IOException {
    Path whole = Files.createDirectories(table.log()).resolve("." + UUID.randomUUID() + ".tmp");
    try {
      content.writeTo(whole);
      try (FileChannel channel = FileChannel.open(whole, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      table.volume().put(whole, fileOf(path), new Job());
    } finally {
      Files.deleteIfExists(whole);
    }
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) {
    return Utils.toCloseableIterator(
        table.volume().list(fileOf(path).resolveSibling(""), false).stream()
            .map(this::status)
            .filter(status -> status.getPath().compareTo(path) >= 0)
            .sorted(Comparator.comparing(FileStatus::getPath))
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    return status(item(path));
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public InputFile newInputFile(String path, long size) {
    return new Input(this, path);
  }

  @Override
  public OutputFile newOutputFile(String path) {
    return new Output(this, path);
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) {
    return true;
  }

  /** Old versions are left for their owner to clean up. */
  @Override
  public boolean delete(String path) {
    return false;
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw new UnsupportedOperationException("Only a catalog's tables copy commits");
  }

  private Volume.Item item(String path) throws FileNotFoundException {
    Path file = fileOf(path);
    return table
        .volume()
        .find(file)
        .orElseThrow(() -> new FileNotFoundException(Mirror.nameOf(file) + " is missing"));
  }

  private FileStatus status(Volume.Item item) {
    return FileStatus.of(
        ROOT + "/" + nameOf(item.path()), item.size(), item.modified().toEpochMilli());
  }

  private record Input(TableFiles files, String path) implements InputFile {
    @Override
    public long length() throws IOException {
      return files.item(path).size();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      return new Bytes(new RandomAccessFile(files.local(path).toFile(), "r"));
    }
  }

  /** The only text that Kernel writes by itself is the name of the last checkpoint. */
  private record Output(TableFiles files, String path) implements OutputFile {
    @Override
    public PositionOutputStream create(boolean putIfAbsent) {
      throw new UnsupportedOperationException("DuckDB writes all Parquet");
    }

    @Override
    public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
        throws IOException {
      files.replace(path, whole -> Files.write(whole, lines.toInMemoryList()));
    }
  }

  private static final class Bytes extends SeekableInputStream {
    private final RandomAccessFile file;

    Bytes(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public long getPos() throws IOException {
      return file.getFilePointer();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public void readFully(byte[] bytes, int from, int length) throws IOException {
      file.readFully(bytes, from, length);
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      return file.read(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
