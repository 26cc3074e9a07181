package hedgerow.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hedgerow.mix.Game;
import hedgerow.testing.Textbook;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HedgeTest {
  /** The values are from a separate implementation, to three decimals. */
  @ParameterizedTest
  @CsvSource({
    "hedge:horizon=1000000, true, 294.602",
    "adahedge, true, 416.278",
    "flipflop, true, 1014.279",
    "llr, true, 2224.598",
    "hedge:horizon=1000000, false, 294.603",
    "adahedge, false, 0.836",
    "llr, false, 0.5"
  })
  void regretOverAMillionRounds(String spec, boolean leaderAlternates, double expected) {
    Game game = new Game(Rule.parse(spec), Prior.uniform(2));
    double[][] turns = {{1, 0}, {0, 1}};
    for (int round = 0; round < 1_000_000; round++) {
      game.play(
          leaderAlternates ? (round == 0 ? new double[] {0.5, 0} : turns[round % 2]) : turns[1]);
    }
    assertThat(game.ledger().regret()).isCloseTo(expected, within(6e-4));
    assertThat(game.ledger().holds()).isTrue();
  }

  @Test
  void certificatesAreNoLooserThanThePublishedBounds() {
    int rounds = 2000;
    for (String spec : List.of("hedge:horizon=" + rounds, "hedge")) {
      Combiner combiner = Rule.parse(spec).start(Prior.uniform(8));
      double[] losses = new double[8];
      for (int round = 0; round < rounds; round++) {
        Adversary.ADAPTIVE.choose(round, combiner.weights(), new Random(1), losses);
        combiner.update(losses);
      }
      assertThat(combiner.bounds()[0])
          .isLessThanOrEqualTo(Math.sqrt(rounds * Math.log(8) / (spec.equals("hedge") ? 1 : 2)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hedge:eta=0.7",
        "hedge",
        "adahedge",
        "fixed-share:eta=0.7:alpha=0.01",
        "mlpol",
        "boa",
        "squint"
      })
  void weightsEqualTheTextbookLoop(String spec) {
    for (int experts : new int[] {2, 3, 100}) {
      Combiner combiner = Rule.parse(spec).start(Prior.uniform(experts));
      Textbook textbook = new Textbook(spec, experts);
      Random random = new Random(5);
      for (int round = 0; round < 3000; round++) {
        double[] losses = random.doubles(experts).toArray();
        combiner.update(losses);
        textbook.update(losses);
      }
      assertThat(combiner.weights()).containsExactly(textbook.weights(), within(1e-10));
    }
  }

  @Test
  void squintEqualsItsIntegral() {
    Combiner combiner = Rule.parse("squint").start(Prior.of(1, 2, 3, 4));
    double[] regrets = new double[4];
    double[] squares = new double[4];
    Random random = new Random(2);
    for (int round = 0; round < 300; round++) {
      double size = round < 20 ? 1e-4 * (round + 1) * round : 1;
      double[] losses = {
        size * random.nextDouble() / 2, size * random.nextDouble(), size * 0.3, size * (round % 2)
      };
      double paid = combiner.update(losses);
      double[] expected = new double[4];
      for (int k = 0; k < 4; k++) {
        regrets[k] += paid - losses[k];
        squares[k] += Math.pow(paid - losses[k], 2);
        for (int i = 0; i <= 2000; i++) {
          double eta = i / 4000.0;
          int simpson = i % 2000 == 0 ? 1 : 2 + 2 * (i % 2);
          expected[k] += (k + 1) * simpson * Math.exp(eta * regrets[k] - eta * eta * squares[k]);
        }
      }
      Vectors.scale(expected, 1 / Vectors.sum(expected));
      assertThat(combiner.weights()).containsExactly(expected, within(1e-9));
    }
  }

  @Test
  void theFastExponentialMatchesTheLibrary() {
    new Random(1)
        .doubles(20_000, -690, 690)
        .flatMap(x -> DoubleStream.of(x, x / 100, x / 1e6))
        .forEach(
            x ->
                assertThat(Exp.of(x) / Math.exp(x))
                    .isCloseTo(1, within(2e-16 * (6 + 2 * Math.abs(x)))));
    assertThat(Exp.of(0)).isEqualTo(1);
    assertThat(Exp.of(Double.NEGATIVE_INFINITY)).isZero();
  }
}
