package hedgerow.io;

import hedgerow.Failures;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Opens users' text: UTF-8, and gzipped if the name ends in {@code .gz}. */
public final class TextFile {
  private TextFile() {}

  /** Returns a reader that stands after the byte order mark, if there is one. */
  public static BufferedReader open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a folder, not a file");
    }
    InputStream bytes = Files.newInputStream(path);
    try {
      if (path.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
        bytes = new GZIPInputStream(bytes, 1 << 16);
      }
      BufferedReader text =
          new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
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

  /** Words a failure to read a file for its user. */
  public static IOException explain(Path path, IOException failure) {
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
