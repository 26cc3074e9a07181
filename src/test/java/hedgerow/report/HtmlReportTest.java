package hedgerow.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hedgerow.Version;
import hedgerow.mix.Game;
import hedgerow.rule.Prior;
import hedgerow.rule.Rule;
import hedgerow.testing.Outcome;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  private static final String MARKUP = "<b>x</script>\"'&{{title}}";

  /** The first colour of the page's palette. */
  private static final int BLUE = 0x2a6fbb;

  @TempDir Path folder;

  /** Plays a round for each snapshot, and numbers the snapshots as if there had been more. */
  private static Run run(int experts, long rounds, String... rules) {
    List<Trace> traces = new ArrayList<>();
    for (String rule : rules) {
      Game game = new Game(Rule.parse(rule), Prior.uniform(experts));
      Trace trace = new Trace(rule);
      Random random = new Random(1);
      for (long row = 0; row < rounds; ) {
        game.play(random.doubles(experts).toArray());
        row = Math.min(rounds, trace.due());
        trace.add(row, game.ledger());
      }
      traces.add(trace);
    }
    return new Run(
        MARKUP, MARKUP, IntStream.range(0, experts).mapToObj(k -> MARKUP + k).toList(), traces);
  }

  private Path write(HtmlReport report) throws Exception {
    Path page = folder.resolve("report.html");
    report.write(page);
    return page;
  }

  private static long count(String text, String piece) {
    return Pattern.compile(piece, Pattern.LITERAL).matcher(text).results().count();
  }

  @Test
  void hasItsSectionsItsCommandAndNothingToFetch() throws Exception {
    HtmlReport report = new HtmlReport("Title", "the command").version("MOA", "24");
    report.add(run(3, 100, "llr", "boa")).table("Oracles", new Sheet().row().put("best", 0.25));
    assertThat(write(report))
        .content()
        .contains("Over 100 rounds with 3 experts", "No theorem gives a bound for boa")
        .contains("Regret and its bound", "llr bound", "Weights of boa", "Loss by expert")
        .contains("Learning rate of llr", "Oracles", "<td>0.25</td>")
        .contains("the command", "Hedgerow " + Version.number(), "MOA 24")
        .doesNotContain("boa bound", " src=", " href=", "url(", "@import");
  }

  @Test
  void aLongRunOfManyExpertsStaysSmallAndDrawsFewLines() throws Exception {
    Run run = run(100, 100_000_000, "llr", "adahedge", "hedge", "ftl", "mlpol", "flipflop", "boa");
    HtmlReport report = new HtmlReport("", "");
    assertThat(report.add(run).charts()).allMatch(chart -> chart.series().size() <= 14);
    assertThat(Files.size(write(report))).isLessThan(2_000_000);
    assertThat(write(report)).content().contains("the other 90", "}}99</td>");
  }

  @Test
  void manyRunsAreCutToSizeAndThePageSaysSo() throws Exception {
    Section section = Section.of(run(100, 1000, "llr", "adahedge"));
    HtmlReport report = new HtmlReport("", "");
    IntStream.range(0, 1000).forEach(i -> report.add(section));
    Path page = write(report);
    assertThat(Files.size(page)).isBetween(1_000_000L, 2_000_000L);
    long shown = count(Files.readString(page), "<details");
    assertThat(page).content().contains((1000 - shown) + " more sections are left out");
  }

  @Test
  void aCommandIsQuotedForTheShell() {
    assertThat(HtmlReport.shellCommand(List.of("run", "a -l (b)", "--out", "it's", "", "$x")))
        .isEqualTo("run 'a -l (b)' --out 'it'\\''s' '' '$x'");
  }

  @Test
  void chromiumDrawsEveryChartAndShowsNamesAsText() throws Exception {
    HtmlReport report = new HtmlReport(MARKUP, MARKUP);
    Section section = report.add(run(100, 2000, "llr", "adahedge")).code(MARKUP);
    double[] x = {0, 1, 100};
    for (boolean log : new boolean[] {false, true}) {
      Chart styles = new Chart(MARKUP, MARKUP, MARKUP).note(MARKUP).log(log, log);
      for (Chart.Style style : Chart.Style.values()) {
        styles.add(MARKUP, style, x, new double[] {Double.NaN, 1e-300, style.ordinal()});
      }
      Chart blank = new Chart("", "", "").log(log, log);
      double[] unusable = {Double.POSITIVE_INFINITY, Double.NaN, 0};
      section.chart(styles).chart(blank.add("", Chart.Style.LINE, x, unusable));
    }
    Path page = write(report);

    Outcome shown = chromium(page, "--dump-dom");
    assertThat(shown.err()).doesNotContain(":CONSOLE");
    assertThat(count(shown.out(), "<canvas")).isEqualTo(section.charts().size());
    assertThat(shown.out().replaceAll("=\"[^\"]*\"", ""))
        .doesNotContain("<b>")
        .contains("<div class>&lt;b&gt;x&lt;/script&gt;\"'&amp;{{title}}");

    Path picture = folder.resolve("page.png");
    chromium(page, "--screenshot=" + picture);
    BufferedImage image = ImageIO.read(picture.toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    assertThat(Arrays.stream(pixels).filter(pixel -> (pixel & 0xffffff) == BLUE).count())
        .as("pixels of the first series, far more than a legend has")
        .isGreaterThan(2000);
  }

  private Outcome chromium(Path page, String action) throws Exception {
    Optional<Path> program =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    if (program.isEmpty()) {
      assertThat(System.getenv("CI")).as("CI must have chromium on its PATH").isNull();
      System.err.println("Skipped: chromium is not on the PATH");
    }
    assumeTrue(program.isPresent(), "chromium is not on the PATH");
    List<String> command = new ArrayList<>(List.of(program.get().toString(), "--headless", action));
    String quiet =
        "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
            + " --disable-component-update --disable-sync --enable-logging=stderr";
    command.addAll(List.of(quiet.split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("--user-data-dir=" + Files.createTempDirectory(folder, "profile"));
    command.addAll(List.of("--window-size=1280,1800", page.toUri().toString()));
    Outcome outcome = Outcome.of(new ProcessBuilder(command));
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome;
  }
}
