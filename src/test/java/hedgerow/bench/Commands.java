package hedgerow.bench;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import hedgerow.testing.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Whole commands, each in a JVM of its own. */
public final class Commands {
  private static final Path FOLDER = Path.of("target", "bench");
  private static final String FORECASTS = "datasets/forecasts.csv --truth truth";

  private Commands() {}

  /** The yardsticks: does nothing, or parses a file's numbers with the libraries and no more. */
  public static void main(String[] args) throws IOException {
    if (args.length > 0) {
      double sum = 0;
      try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(Path.of(args[0]))) {
        reader.skipLines(1);
        for (CsvRecord row : reader) {
          for (int c = 0; c < row.getFieldCount(); c++) {
            sum += JavaDoubleParser.parseDouble(row.getField(c));
          }
        }
      }
      System.out.println(sum);
    }
  }

  static void print() throws Exception {
    Benchmarks.head(List.of("Command", "against", "s", "against, s", "ratio"));
    for (String digits : List.of("%.2f", "%s")) {
      Path file = forecasts(digits);
      String combine = "combine " + file + " --truth y";
      double[] times =
          Benchmarks.sideBySide(
              5,
              yardstick(file),
              hedgerow(combine + " --rule mlpol"),
              hedgerow(combine),
              hedgerow(combine + " --rule mlpol --out " + FOLDER.resolve("out.csv")));
      List<String> variants = List.of("`mlpol`", "`auto`", "`mlpol`, `--out`");
      for (int i = 0; i < variants.size(); i++) {
        String what =
            "`combine`, 10⁶ rows of 10 experts, "
                + (digits.equals("%s") ? "17 digits, " : "2 decimals, ")
                + variants.get(i);
        Benchmarks.line(
            List.of(what, "parsing alone", times[i + 1], times[0], times[i + 1] / times[0]));
      }
    }
    Benchmarks.Job bare =
        () -> check(Outcome.java("-cp", "target/bench-classes", Idle.class.getName()));
    for (String command :
        List.of(
            "--help",
            "rules",
            "datasets list",
            "frontier --horizon 10",
            "regret datasets/losses.csv --rule llr",
            "combine " + FORECASTS,
            "combine "
                + FORECASTS
                + " --out target/bench/out.csv --report target/bench/report.html",
            "run EvaluateRegret -i 1000 -s (TableStream -f drift)")) {
      double[] times = Benchmarks.sideBySide(9, hedgerow(command), bare);
      Benchmarks.line(
          List.of(
              "`" + command.replace("target/bench/", "") + "`",
              "3 bare JVMs + 0.3 s",
              times[0],
              3 * times[1] + 0.3,
              times[0] / (3 * times[1] + 0.3)));
    }
  }

  /** A JVM that only starts. */
  public static final class Idle {
    private Idle() {}

    /** Does nothing. */
    public static void main(String[] args) {}
  }

  private static Benchmarks.Job yardstick(Path file) {
    return () ->
        check(
            Outcome.java(
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Commands.class.getName(),
                file));
  }

  private static Benchmarks.Job hedgerow(String command) {
    ProcessBuilder builder =
        new ProcessBuilder(
            ("bin/hedgerow " + command).split(" ", command.startsWith("run") ? 3 : 0));
    builder.environment().put("JAVA_OPTS", "-Xmx64m");
    return () -> check(Outcome.of(builder));
  }

  private static void check(Outcome outcome) {
    if (outcome.exit() != 0) {
      throw new IllegalStateException(outcome.err());
    }
  }

  private static Path forecasts(String format) throws IOException {
    Path file = Files.createDirectories(FOLDER).resolve("million.csv");
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("y,a,b,c,d,e,f,g,h,i,j\n");
      for (int t = 0; t < 1_000_000; t++) {
        double level = 1000 + 200 * Math.sin(t / 50.0);
        for (int k = 0; k <= 10; k++) {
          double value = level + (5 + k) * random.nextGaussian();
          out.write(
              (format.equals("%s") ? value : Math.rint(100 * value) / 100) + (k < 10 ? "," : "\n"));
        }
      }
    }
    return file;
  }
}
