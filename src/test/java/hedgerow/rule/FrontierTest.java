package hedgerow.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrontierTest {
  /** The paper's own sum: f(i) = Σ j 2^(j-T) C(T-j-1, T-i-1). */
  private static double paper(int horizon, int i) {
    if (i == horizon) {
      return horizon;
    }
    BigInteger sum = BigInteger.ZERO;
    for (int j = 0; j <= i; j++) {
      BigInteger ways = BigInteger.ONE;
      for (int n = 1; n <= i - j; n++) {
        ways = ways.multiply(BigInteger.valueOf(horizon - i - 1 + n)).divide(BigInteger.valueOf(n));
      }
      sum = sum.add(ways.multiply(BigInteger.valueOf(j)).shiftLeft(j));
    }
    return Math.scalb(sum.doubleValue(), -horizon);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 10, 11, 150})
  void verticesAndWeightsEqualThePapers(int horizon) {
    ExactFrontier frontier = new ExactFrontier(horizon);
    for (int i = 0; i <= horizon; i++) {
      assertThat(frontier.regret(i)).isCloseTo(paper(horizon, i), withinPercentage(1e-10));
      double weight =
          i == 0 ? 0 : i == horizon ? 1 : (paper(horizon - 1, i) - paper(horizon - 1, i - 1)) / 2;
      assertThat(frontier.weight(i)).isCloseTo(weight, within(1e-12));
      assertThat(new ExactPair(horizon, i).weight()).isCloseTo(weight, within(1e-12));
    }
  }

  @Test
  void knownValues() {
    assertThat(new ExactFrontier(10).regret(5)).isCloseTo(315.0 / 256, within(1e-14));
    assertThat(LimitFrontier.curve(0)).isCloseTo(0.39894, within(1e-5));
    for (Frontier frontier : List.of(new ExactFrontier(1_000_000), new LimitFrontier(1_000_000))) {
      assertThat(frontier.partner(1)).isCloseTo(2719, within(0.5));
      assertThat(frontier.partner(10)).isCloseTo(1948, within(0.5));
      assertThat(frontier.partner(1948)).isCloseTo(10, within(0.02));
      assertThat(frontier.balanced()).isCloseTo(399, within(0.5));
    }
    assertThat(LimitFrontier.weight(0.3))
        .isCloseTo(new ExactFrontier(1_000_000).weight(500_300), within(1e-5));
  }

  @ParameterizedTest
  @CsvSource({
    "0.653465, 0.653465",
    "0.43693, 0.922618",
    "0.233943, 1.34223",
    "0.0914548, 1.92388",
    "0.0285817, 2.53032",
    "0.00124078, 3.6982"
  })
  void horizonFreePairs(double one, double other) {
    assertThat(new AnytimeFrontier().partner(one)).isCloseTo(other, withinPercentage(0.002));
    assertThat(new AnytimeFrontier().partner(other)).isCloseTo(one, withinPercentage(0.002));
  }

  @Test
  void anUnachievablePairIsRefusedAndTheNearestIsAccepted() {
    ExactFrontier frontier = new ExactFrontier(10);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> frontier.require(1, 1))
        .withMessageEndingWith("nearest that can are 1.23047/1.23047");
    assertThat(
            Rule.parse("pareto:horizon=10:budgets=1.23047/1.23047")
                .start(Prior.uniform(2))
                .bounds())
        .containsExactly(new double[] {1.23047, 1.23047}, within(1e-5));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rule.parse("pareto:horizon=10:budgets=1/1/1").start(Prior.uniform(3)))
        .withMessageContaining("nearest");
  }

  @Test
  void theWalkSamplesTheWeight() {
    Random random = new Random(4);
    for (int horizon : new int[] {7, 500}) {
      ExactFrontier frontier = new ExactFrontier(horizon);
      int vertex = horizon / 2 - horizon / 80;
      double share =
          IntStream.range(0, 40_000)
              .map(i -> frontier.sample(vertex, random))
              .average()
              .orElseThrow();
      assertThat(share).isCloseTo(frontier.weight(vertex), within(0.01));
    }
  }

  /** The running recurrence against the table, which shares no arithmetic with it. */
  @ParameterizedTest
  @CsvSource({"1000000000, 0", "1000000000, -3", "10300000, 0.7", "4000000, -30", "3000, -25"})
  void runningWeightsDoNotDriftAndComeBackFromTheTail(long horizon, double offset) {
    double position = horizon / 2.0 + offset * Math.sqrt((double) horizon) + 0.25;
    ExactPair pair = new ExactPair(horizon, position);
    Random random = new Random(9);
    long rounds = Math.min(600_000, horizon - 100);
    for (long round = 0; round < rounds; round++) {
      double difference =
          position < (horizon - round) / 2.0 - Math.sqrt((double) (horizon - round))
              ? -1
              : random.nextInt(9) / 4.0 - 1;
      pair.step(difference);
      position -= (1 + difference) / 2;
    }
    assertThat(pair.weight())
        .isCloseTo(new ExactFrontier(horizon - rounds).weight(position), within(1e-11));
  }
}
