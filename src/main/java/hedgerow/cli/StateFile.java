package hedgerow.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import hedgerow.io.AtomicFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --state}, held by one run at a time. The lock is on a file beside it, since
 * the state itself is replaced. The system frees the lock of a run that was killed.
 */
final class StateFile implements Closeable {
  private static final long MAX_BYTES = 1 << 30;

  private final Path path;
  private final AtomicFile draft;
  private final Path lockPath;
  private final FileChannel lock;

  private StateFile(Path path, AtomicFile draft) throws IOException {
    this.path = path;
    this.draft = draft;
    Path real = Files.exists(path) ? path.toRealPath() : path;
    lockPath = real.resolveSibling("." + real.getFileName() + ".lock");
    lock = FileChannel.open(lockPath, CREATE, WRITE);
    if (!acquire()) {
      lock.close();
      throw new IOException(path + " is in use by another run; try again when that has ended");
    }
  }

  static StateFile open(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException(path + " is not a regular file, so it cannot hold the state");
    }
    AtomicFile draft = AtomicFile.create(path);
    try {
      return new StateFile(path, draft);
    } catch (IOException | RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  /** Returns what was saved, or null on the first run. */
  @Nullable Combination load() throws IOException {
    if (!Files.exists(path)) {
      return null;
    }
    if (Files.size(path) > Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 3)) {
      throw new IOException(
          path + " is too large for a state: the limit is 1 GB, and a third of Java's heap");
    }
    try {
      return Combination.load(Files.readAllBytes(path));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("cannot resume from " + path, e);
    }
  }

  /** Writes the new state, which takes the old one's place on {@link #commit}. */
  void prepare(Combination combination) throws IOException {
    byte[] bytes = combination.save();
    if (bytes.length > MAX_BYTES) {
      throw new IOException("the state would be over the limit of 1 GB; split the series");
    }
    draft.stream().write(bytes);
    draft.stream().flush();
  }

  void commit() throws IOException {
    draft.commit();
  }

  @Override
  public void close() throws IOException {
    try (FileChannel held = lock) {
      draft.close();
      Files.deleteIfExists(lockPath);
      // A run that opened the lock file just before it was deleted finds this byte, and gives way.
      held.write(ByteBuffer.allocate(1));
    }
  }

  private boolean acquire() throws IOException {
    try {
      return lock.tryLock() != null && lock.size() == 0;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }
}
