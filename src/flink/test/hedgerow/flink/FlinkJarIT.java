package hedgerow.flink;

import static org.assertj.core.api.Assertions.assertThat;

import hedgerow.testing.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars, and the commands of docs/flink.md. */
class FlinkJarIT {
  private static List<String> entries(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  /** Returns the arguments that the docs give to java for a class. */
  private static String[] documented(String main) throws IOException {
    String page = Files.readString(Path.of("docs/flink.md")).replaceAll(" \\\\\\R +", " ");
    String line =
        page.lines()
            .filter(l -> l.startsWith("    java") && l.contains(main))
            .findFirst()
            .orElseThrow();
    return line.strip()
        .substring("java ".length())
        .replace("'", "")
        .replace(":", File.pathSeparator)
        .split(" ");
  }

  @Test
  void eachJarHoldsOnlyItsOwn() throws IOException {
    assertThat(entries("target/hedgerow.jar")).noneMatch(name -> name.contains("flink"));
    assertThat(entries("target/hedgerow-weka.zip")).noneMatch(name -> name.contains("flink"));
    assertThat(new File("target/lib").list()).noneMatch(name -> name.contains("flink"));
    assertThat(entries("target/hedgerow-flink.jar"))
        .contains("hedgerow/flink/CombineOperator.class", "hedgerow/mix/Forecaster.class")
        .allMatch(name -> name.startsWith("hedgerow/") || name.startsWith("META-INF/"));
  }

  @Test
  void theExampleRunsAndKeepsItsOutput(@TempDir Path folder) throws Exception {
    String[] args = documented("CombineJob");
    args[List.of(args).indexOf("--output") + 1] = folder.toString();
    Outcome first = Outcome.java((Object[]) args);
    assertThat(first.out()).as(first.err()).contains("Wrote 18 rows of predictions and 1 rejected");
    assertThat(folder.resolve("predictions")).isDirectoryContaining("glob:**/part-*.csv");
    Outcome second = Outcome.java((Object[]) args);
    assertThat(second.err()).contains("is not an empty folder");
    assertThat(second.exit()).isEqualTo(1);
  }

  @Test
  void aJobThatPredictsNothingFails(@TempDir Path folder) throws Exception {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"), "meter,day,load,seasonal,weather\nnorth,01/02/2024,4,5,3\n");
    String[] args = documented("CombineJob");
    args[List.of(args).indexOf("--input") + 1] = input.toString();
    args[List.of(args).indexOf("--output") + 1] = folder.resolve("out").toString();
    Outcome outcome = Outcome.java((Object[]) args);
    assertThat(outcome.err()).contains("every row was rejected");
    assertThat(outcome.exit()).isEqualTo(1);
  }

  @Test
  void theBenchmarkPrintsItsTable() throws Exception {
    String command = String.join(" ", documented("Benchmark")).replaceAll("-Xm\\w+ ", "");
    Outcome outcome =
        Outcome.java((Object[]) (command + " --series 50 --rounds 400 --repeats 1").split(" "));
    assertThat(outcome.out())
        .as(outcome.err())
        .containsPattern("\\| 50 (\\| -?[0-9][0-9,.]* ){4}\\|");
  }
}
