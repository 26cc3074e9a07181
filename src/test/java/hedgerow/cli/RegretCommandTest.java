package hedgerow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hedgerow.testing.Cells;
import hedgerow.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegretCommandTest {
  @TempDir Path folder;

  private Outcome regret(String losses, String rule, String prior) throws IOException {
    Path file = Files.writeString(folder.resolve("losses.csv"), losses);
    return Outcome.inProcess("regret", file, "--rule", rule, "--prior", prior, "--out", out());
  }

  private Path out() {
    return folder.resolve("out.csv");
  }

  @Test
  void writesTheWeightsThatWerePlayed() throws IOException {
    Outcome outcome = regret("a,b\n1,0\n1,0\n0,1\n", "hedge:eta=1", "3,1");
    double[] expected = {0.75, 3 / (3 + Math.E), 3 / (3 + Math.E * Math.E)};
    Cells cells = Cells.of(out());
    assertThat(cells.header()).containsExactly("round", "loss", "regret", "bound", "w_a", "w_b");
    assertThat(cells.numbers("w_a")).containsExactly(expected, within(1e-10));
    assertThat(cells.numbers("regret")[2])
        .isCloseTo(expected[0] + expected[1] - expected[2], within(1e-10))
        .isLessThan(cells.numbers("bound")[2]);
    assertThat(outcome.out()).contains("3 rounds", "Every reported bound holds");
  }

  @Test
  void blankCellsSleep() throws IOException {
    regret("a,b,c\nNA,0.2,0.4\nNA,NA,NA\n0,0,0\n", "adahedge", "");
    Cells cells = Cells.of(out());
    assertThat(cells.texts("w_a")).startsWith("0.0", "");
    assertThat(cells.numbers("loss")[0]).isCloseTo(0.3, within(1e-15));
  }

  @Test
  void carriesRowNumbersAndDatesAlong() throws IOException {
    Outcome outcome = regret("round,date,a,b\n1,2024-01-01,0,1\n2,2024-01-02,1,0\n", "ftl", "");
    assertThat(outcome.out()).contains("Experts: a, b. Not experts: round, date.");
    assertThat(Cells.of(out()).header()).startsWith("input_round", "date", "round");
  }

  @Test
  void namesTheLineOfALossThatTheRuleRefuses() throws IOException {
    Files.writeString(out(), "old");
    Outcome outcome = regret("a,b\n0,1\n0,7\n", "pareto:horizon=10", "");
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.err()).contains("line 3", "'b' lost 7.0");
    assertThat(out()).hasContent("old");
  }

  @Test
  void refusesBadInput() throws IOException {
    assertThat(regret("a,b\n0,1\n", "ftl", "1,0").err()).contains("prior entry 2");
    assertThat(regret("a,b\n0,1\n0,x\n1,1\n", "ftl", "").err()).contains("line 3, column");
    assertThat(regret("a,b\n", "ftl", "").err()).contains("no rows");
    Path file = folder.resolve("losses.csv");
    assertThat(Outcome.inProcess("regret", file, "--rule", "ftl", "--out", file).err())
        .contains("would overwrite the input");
    assertThat(out()).doesNotExist();
  }
}
