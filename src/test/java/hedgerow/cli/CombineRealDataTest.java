package hedgerow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import hedgerow.testing.Cells;
import hedgerow.testing.RealData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The weekly electric load of R's opera package, and what opera 1.2.2 makes of it. */
class CombineRealDataTest extends CombineFixture {
  private static final String LOAD = "electric_load_experts.csv";

  @ParameterizedTest
  @CsvSource({
    "mlpol, MLpol",
    "boa, BOA",
    "hedge:eta=1e-7, EWA_eta1e-7",
    "hedge:eta=1e-8, EWA_eta1e-8",
    "fixed-share:eta=1e-7:alpha=0.01, FS_eta1e-7_alpha0.01"
  })
  void agreesWithOpera(String rule, String name) throws IOException {
    assertAgrees(cells(run(RealData.file(LOAD), "--rule", rule)), name + "_gradTRUE.csv");
  }

  @Test
  void agreesWithOperaWhenAnExpertIsMissing() throws IOException {
    Path input = RealData.opera("input_gam_missing_20_40.csv");
    assertAgrees(cells(run(input, "--rule", "mlpol")), "MLpol_gradTRUE_gam_missing_20_40.csv");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1000})
  void otherUnitsGiveTheSameWeights(double unit) throws IOException {
    Cells load = Cells.of(RealData.file(LOAD));
    double[] expected = cells(run(RealData.file(LOAD))).numbers("w_gam");
    List<String> scaled = new ArrayList<>();
    for (List<String> row : load.rows()) {
      scaled.add(
          String.join(",", row.stream().map(x -> "" + Double.parseDouble(x) * unit).toList()));
    }
    assertThat(cells(run(String.join(",", load.header()), scaled)).numbers("w_gam"))
        .containsExactly(expected, within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({"1, 1e6", "1, 1e-6", "3, 1e3", "0, 1e6", "0, 1e-3"})
  void oneMistypedCellHardlyHurts(int column, double factor) throws IOException {
    Cells load = Cells.of(RealData.file(LOAD));
    double[] truths = load.numbers("y");
    double clean = rmseFrom(30, predictions(run(RealData.file(LOAD))), truths);
    List<String> rows =
        new ArrayList<>(load.rows().stream().map(r -> String.join(",", r)).toList());
    double wild = Double.parseDouble(load.rows().get(30).get(column)) * factor;
    rows.set(30, with(rows.get(30), column, "" + wild));
    assertThat(rmseFrom(30, predictions(run(String.join(",", load.header()), rows)), truths))
        .isLessThan(1.05 * clean);
  }

  private static double rmseFrom(int first, double[] predictions, double[] truths) {
    return Math.sqrt(
        IntStream.range(first, truths.length)
            .mapToDouble(t -> Math.pow(predictions[t] - truths[t], 2))
            .average()
            .orElseThrow());
  }

  private static void assertAgrees(Cells ours, String reference) throws IOException {
    Cells opera = Cells.of(RealData.opera(reference));
    for (String name : List.of("w_gam", "w_ar", "w_gbm", "w_lm", "w_persistence")) {
      assertThat(ours.numbers(name)).as(name).containsExactly(opera.numbers(name), within(1e-9));
    }
    double[] expected = opera.numbers("prediction");
    double[] predictions = ours.numbers("prediction");
    for (int t = 0; t < expected.length; t++) {
      assertThat(predictions[t]).isCloseTo(expected[t], withinPercentage(1e-7));
    }
  }
}
