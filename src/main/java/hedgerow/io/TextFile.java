package hedgerow.io;

import hedgerow.Failures;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** Opens users' text: UTF-8, and gzipped if the name ends in {@code .gz}. */
public final class TextFile extends BufferedReader {
  private final SeekableByteChannel channel;

  private TextFile(InputStream bytes, SeekableByteChannel channel) {
    super(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
    this.channel = channel;
  }

  /** Returns a reader that stands after the byte order mark, if there is one. */
  public static TextFile open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a folder, not a file");
    }
    SeekableByteChannel channel = Files.newByteChannel(path);
    InputStream bytes = Channels.newInputStream(channel);
    try {
      if (path.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
        bytes = new GZIPInputStream(bytes, 1 << 16);
      }
      TextFile text = new TextFile(bytes, channel);
      text.mark(1);
      if (text.read() != '\uFEFF') {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      bytes.close();
      throw explain(path, e);
    }
  }

  /** Roughly the share of the file that has been read, or NaN where it has no size, as a pipe. */
  public double progress() {
    try {
      return (double) channel.position() / channel.size();
    } catch (IOException e) {
      return Double.NaN;
    }
  }

  /** Words a failure to read a file for its user. */
  public static IOException explain(Path path, Exception thrown) {
    Throwable failure =
        thrown instanceof UncheckedIOException ? Objects.requireNonNull(thrown.getCause()) : thrown;
    if (failure instanceof CharacterCodingException) {
      return new IOException(path + " is not UTF-8 text; save it again as UTF-8");
    }
    if (failure instanceof EOFException) {
      return new IOException(path + " is cut short: its compressed data ends too early");
    }
    return new IOException(path + ": " + Failures.describe(failure), failure);
  }

  /** Returns the error for something wrong on a line of a file. */
  public static IllegalArgumentException error(Path path, long line, String problem) {
    return new IllegalArgumentException(path + ", line " + line + ": " + problem);
  }

  /** Quotes a piece of a file for a message: short, on one line, and without terminal codes. */
  public static String quote(String text) {
    String shown = text.length() > 60 ? text.substring(0, 57) + "..." : text;
    return "'" + shown.replaceAll("\\p{Cc}", " ") + "'";
  }
}
