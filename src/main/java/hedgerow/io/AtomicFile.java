package hedgerow.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An output that appears whole on {@link #commit}, or not at all. Devices and pipes, such as {@code
 * /dev/stdout}, cannot be replaced and are written directly.
 */
public final class AtomicFile implements Closeable {
  private static final int MAX_LINKS = 40;

  private final Path target;
  private final @Nullable Path draft;
  private final FileChannel channel;
  private final OutputStream stream;
  private @Nullable Writer writer;

  private AtomicFile(Path target, @Nullable Path draft, FileChannel channel) {
    this.target = target;
    this.draft = draft;
    this.channel = channel;
    stream =
        new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
          // Callers close the streams that they wrap around this one before they commit.
          @Override
          public void close() throws IOException {
            flush();
          }
        };
  }

  /** Starts a new version of a file, creating its folders. */
  public static AtomicFile create(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("cannot write " + path + ": it is a folder");
    }
    Path target = resolve(path);
    if (isDevice(target)) {
      return new AtomicFile(target, null, FileChannel.open(target, WRITE, APPEND));
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    String name = ".hedgerow-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
    Path draft = target.resolveSibling(name);
    AtomicFile file;
    try {
      Files.createDirectories(draft.getParent());
      file = new AtomicFile(target, draft, FileChannel.open(draft, WRITE, CREATE_NEW));
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(path.toString());
    } catch (FileAlreadyExistsException e) {
      throw new IOException("cannot write " + path + ": " + e.getFile() + " is not a folder", e);
    }
    try {
      draft.toFile().deleteOnExit(); // for Ctrl-C, which skips close()
      PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old != null && Files.exists(target)) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
      return file;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Replaces a file with a text. */
  public static void write(Path path, CharSequence text) throws IOException {
    try (AtomicFile file = create(path)) {
      file.writer().append(text);
      file.commit();
    }
  }

  /**
   * Refuses an output that is the same file as an input or as another output, under any name. Null
   * entries stand for options that were not given.
   */
  public static void requireDistinct(
      Collection<? extends @Nullable Path> inputs, Collection<? extends @Nullable Path> outputs)
      throws IOException {
    List<Path> earlier = new ArrayList<>();
    for (Path output : outputs) {
      if (output == null || (Files.exists(output) && !Files.isRegularFile(output))) {
        continue;
      }
      for (Path input : inputs) {
        if (input != null && same(input, output)) {
          throw new IllegalArgumentException(
              "the output " + output + " would overwrite the input " + input);
        }
      }
      for (Path other : earlier) {
        if (same(other, output)) {
          throw new IllegalArgumentException(
              "the outputs " + other + " and " + output + " are the same file");
        }
      }
      earlier.add(output);
    }
  }

  /** The file's bytes, buffered. Closing this stream neither commits nor discards them. */
  public OutputStream stream() {
    return stream;
  }

  /** The file's text, in UTF-8. Closing this writer neither commits nor discards it. */
  public Writer writer() {
    if (writer == null) {
      writer =
          new OutputStreamWriter(stream, StandardCharsets.UTF_8) {
            @Override
            public void close() throws IOException {
              flush();
            }
          };
    }
    return writer;
  }

  /** Puts what was written on disk, and then in the target's place. */
  public void commit() throws IOException {
    if (writer != null) {
      writer.flush();
    }
    stream.flush();
    if (draft != null) {
      channel.force(true);
      channel.close();
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Discards whatever was not committed. */
  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }

  private static boolean same(Path a, Path b) throws IOException {
    return (Files.exists(a) && Files.exists(b))
        ? Files.isSameFile(a, b)
        : resolve(a).equals(resolve(b));
  }

  /** Follows links, also to a file that does not exist yet. */
  private static Path resolve(Path path) throws IOException {
    Path at = inRealFolder(path.toAbsolutePath());
    for (int links = 0; Files.isSymbolicLink(at) && !isDescriptor(at); links++) {
      if (links == MAX_LINKS) {
        throw new IOException(path + ": its symbolic links form a loop");
      }
      at = inRealFolder(at.resolveSibling(Files.readSymbolicLink(at)));
    }
    return at;
  }

  private static Path inRealFolder(Path path) throws IOException {
    Path folder = path.getParent();
    if (folder == null) {
      return path;
    }
    Path real = Files.exists(folder) ? folder.toRealPath() : inRealFolder(folder);
    return real.resolve(path.getFileName()).normalize();
  }

  private static boolean isDevice(Path path) {
    return isDescriptor(path) || (Files.exists(path) && !Files.isRegularFile(path));
  }

  /** A redirected standard output leads to a regular file, which the shell still holds open. */
  private static boolean isDescriptor(Path path) {
    return path.startsWith("/proc") || path.startsWith("/dev/fd");
  }
}
