package dev.assay.engine.storage;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A bucket, seen as the folder {@code .assay/s3/BUCKET} beside a contract. DuckDB reads only local
 * files, so an object is copied to its path there when it is needed. The bucket alone says what
 * exists. Any other path is the disk's.
 */
public final class Mirror implements Volume {
  public static final String SCHEME = "s3://";
  private static final String HOME =
      File.separator + ".assay" + File.separator + "s3" + File.separator;

  private interface Request<T> {
    T send(Bucket bucket) throws IOException;
  }

  private record Listing(Path folder, boolean deep) {}

  private final Path root;
  private final Bucket.Address address;
  private final Span blame;
  private final Copies copies;
  private final Map<Listing, List<Item>> listings = new ConcurrentHashMap<>();
  private final Map<Path, Optional<Item>> found = new ConcurrentHashMap<>();
  private final Map<Path, Boolean> folders = new ConcurrentHashMap<>();

  private volatile @Nullable Failure fault;

  /** It connects to nothing yet. */
  public Mirror(Path contractFolder, Bucket.Address address, Span blame) {
    root = Path.of(homeIn(contractFolder), address.name());
    this.address = address;
    this.blame = blame;
    copies = new Copies(root);
  }

  /** A path as users know it: its address, where it stands for an object. */
  public static String nameOf(Path file) {
    String path = file.toString();
    int at = path.indexOf(HOME);
    return at < 0
        ? path
        : SCHEME + path.substring(at + HOME.length()).replace(File.separatorChar, '/');
  }

  /** A message with addresses in the place of the paths that stand for them. */
  public static String withAddresses(String message, Path contractFolder) {
    return message.replace(homeIn(contractFolder), SCHEME);
  }

  public Path root() {
    return root;
  }

  @Override
  public boolean isRemote(Path file) {
    return file.startsWith(root);
  }

  @Override
  public Optional<Item> find(Path file) {
    return isRemote(file)
        ? found.computeIfAbsent(
            file, _ -> ask("read", file, bucket -> bucket.find(keyOf(file))).map(this::item))
        : Volume.disk().find(file);
  }

  @Override
  public boolean isFolder(Path folder) {
    return isRemote(folder)
        ? folders.computeIfAbsent(
            folder, _ -> ask("list", folder, bucket -> bucket.hasAny(prefixOf(folder))))
        : Volume.disk().isFolder(folder);
  }

  @Override
  public List<Item> list(Path folder, boolean deep) {
    if (!isRemote(folder)) {
      return Volume.disk().list(folder, deep);
    }
    return listings.computeIfAbsent(
        new Listing(folder, deep),
        _ ->
            ask("list", folder, bucket -> bucket.list(prefixOf(folder), deep)).stream()
                // Consoles make such objects to show an empty folder.
                .filter(object -> !object.key().endsWith("/"))
                .map(this::item)
                .toList());
  }

  @Override
  public Optional<byte[]> read(Path file) {
    return isRemote(file)
        ? ask("read", file, bucket -> bucket.read(keyOf(file)))
        : Volume.disk().read(file);
  }

  @Override
  public Path fetch(Path file, @Nullable String tag, Job job) {
    synchronized (Copies.lockOf(file)) {
      return !isRemote(file) || copies.has(file, tag)
          ? file
          : ask("read", file, bucket -> download(bucket, file, tag, job));
    }
  }

  /** Fails where fetching another file has replaced this one's copy. */
  public void requireCopy(Path file, @Nullable String tag) {
    if (isRemote(file) && !copies.has(file, tag)) {
      throw Failure.resource(
          nameOf(file)
              + " changed while it was read, or differs from another name only in letter case, which this disk cannot tell apart.",
          blame);
    }
  }

  @Override
  public void refresh() {
    listings.clear();
    folders.clear();
    found.clear();
    fault = null;
  }

  @Override
  public boolean create(Path file, byte[] content) throws IOException {
    refresh();
    return isRemote(file)
        ? bucket().create(keyOf(file), content)
        : Volume.disk().create(file, content);
  }

  @Override
  public void put(Path local, Path file, Job job) throws IOException {
    if (isRemote(file)) {
      refresh();
      copies.keep(local, file, bucket().upload(local, keyOf(file), job));
    } else {
      Volume.disk().put(local, file, job);
    }
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    if (!isRemote(from)) {
      Volume.disk().move(from, to);
      return;
    }
    Bucket.Stored object = bucket().find(keyOf(from)).orElse(null);
    if (object != null) {
      String tag = bucket().copy(object, keyOf(to));
      if (copies.has(from, object.tag())) {
        copies.keep(from, to, tag);
      }
      delete(from);
    }
  }

  @Override
  public void delete(Path file) throws IOException {
    if (isRemote(file)) {
      refresh();
      bucket().delete(keyOf(file));
      copies.drop(file);
    } else {
      Volume.disk().delete(file);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mirror mirror
        && root.equals(mirror.root)
        && address.equals(mirror.address);
  }

  @Override
  public int hashCode() {
    return root.hashCode();
  }

  @Override
  public String toString() {
    return address.toString();
  }

  private Path download(Bucket bucket, Path file, @Nullable String tag, Job job)
      throws IOException {
    Path part = Files.createDirectories(file.resolveSibling("")).resolve("." + UUID.randomUUID());
    try {
      Bucket.Stored object = bucket.download(keyOf(file), tag, part, job);
      Files.setLastModifiedTime(part, FileTime.from(object.modified()));
      copies.keep(part, file, object.tag());
      return file;
    } finally {
      Files.deleteIfExists(part);
    }
  }

  private Item item(Bucket.Stored object) {
    try {
      Path path = root.resolve(object.key()).normalize();
      if (isRemote(path) && keyOf(path).equals(object.key())) {
        return new Item(path, object.size(), object.modified(), object.tag());
      }
    } catch (InvalidPathException _) {
      // Refused below.
    }
    throw Failure.resource(
        "Cannot read %s/%s: no file can have that name. Rename it, or name a folder without it."
            .formatted(nameOf(root), object.key()),
        blame);
  }

  private <T> T ask(String verb, Path file, Request<T> request) {
    // A server that is down is waited for once, and not by each caller in turn.
    Failure known = fault;
    if (known != null) {
      throw known;
    }
    try {
      return request.send(bucket());
    } catch (IOException e) {
      Failure failure = Failure.io(verb + " " + nameOf(file), e, blame);
      fault = failure;
      throw failure;
    }
  }

  private Bucket bucket() {
    return Lake.load(blame).bucket(address);
  }

  private String keyOf(Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  private String prefixOf(Path folder) {
    return folder.equals(root) ? "" : keyOf(folder) + "/";
  }

  private static String homeIn(Path contractFolder) {
    return contractFolder.toAbsolutePath().normalize().resolve(HOME.substring(1)) + File.separator;
  }
}
