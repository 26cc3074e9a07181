package hedgerow.testing;

import hedgerow.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a command did. */
public record Outcome(int exit, String out, String err) {
  /** Runs a Hedgerow command in this JVM. */
  public static Outcome inProcess(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.run(new PrintWriter(out), new PrintWriter(err), words(args).toArray(String[]::new));
    return new Outcome(exit, out.toString(), err.toString());
  }

  /** Runs {@code bin/hedgerow}, and so the packaged jar. */
  public static Outcome launcher(Object... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(words(args));
    command.add(0, Path.of("bin", "hedgerow").toAbsolutePath().toString());
    return of(new ProcessBuilder(command));
  }

  /** Runs this JVM's {@code java} with the given arguments. */
  public static Outcome java(Object... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(words(args));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    return of(new ProcessBuilder(command));
  }

  /** Runs a process to its end, or fails after ten minutes. */
  public static Outcome of(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile("hedgerow", ".out");
    Path err = Files.createTempFile("hedgerow", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        throw new AssertionError(builder.command() + " hangs: " + Files.readString(err));
      }
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  private static List<String> words(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toList();
  }
}
