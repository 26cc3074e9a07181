package hedgerow;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Puts a chain of exceptions into one message for a user. */
public final class Failures {
  private static final int MAX_CAUSES = 20;

  private Failures() {}

  /** Joins what each exception in the chain adds. MOA's wrappers alone would hide the cause. */
  public static String describe(Throwable failure) {
    StringBuilder text = new StringBuilder();
    Throwable link = failure;
    for (int depth = 0; link != null && depth < MAX_CAUSES; depth++, link = link.getCause()) {
      String part = ownMessage(link);
      if (text.indexOf(part) < 0) {
        text.append(text.isEmpty() ? "" : ": ").append(part);
      }
    }
    return text.toString().strip();
  }

  private static String ownMessage(Throwable link) {
    String message = link.getMessage();
    Throwable cause = link.getCause();
    if (cause != null && (message == null || message.equals(cause.toString()))) {
      return "";
    }
    if (link instanceof NoSuchFileException) {
      return message + ": no such file";
    }
    if (link instanceof AccessDeniedException) {
      return message + ": permission denied";
    }
    if (link instanceof OutOfMemoryError) {
      return "out of memory; give Java more, as in JAVA_OPTS=-Xmx4g";
    }
    return message == null || link instanceof LinkageError ? link.toString() : message;
  }
}
