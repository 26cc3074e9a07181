package hedgerow.bench;

import com.yahoo.labs.samoa.instances.Instance;
import hedgerow.mix.Game;
import hedgerow.mix.Ledger;
import hedgerow.rule.Combiner;
import hedgerow.rule.Prior;
import hedgerow.rule.Rule;
import hedgerow.rule.RuleKind;
import hedgerow.testing.Moa;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import moa.classifiers.meta.ExpertEnsemble;
import moa.experts.DefaultPool;
import moa.options.ExpertListOption;
import moa.streams.InstanceStream;

/** Very long games and streams. It throws if anything that should hold does not. */
final class Endurance {
  private static final long ROUNDS = 1_000_000_000;
  private static final int BAD_ROUNDS = 10_000_000;

  private Endurance() {}

  static void print() throws Exception {
    Benchmarks.head(List.of("10⁹ rounds, 2 experts", "regret", "bound", "weights' sum less 1"));
    Stream.concat(
            Arrays.stream(RuleKind.values()).map(RuleKind::id),
            Stream.of("hedge:eta=0.1", "pareto:horizon=1000000000", "pareto:budget=10"))
        .parallel()
        .map(Endurance::longGame)
        .forEachOrdered(Benchmarks::line);
    Benchmarks.head(
        List.of("After 10⁷ bad rounds", "rounds until the expert has 90% of the weight again"));
    for (String spec :
        List.of(
            "auto",
            "fixed-share",
            "fixed-share:eta=0.5:alpha=0.001",
            "adahedge:discount=0.99",
            "mlpol:discount=0.99")) {
      Benchmarks.line(List.of("`" + spec + "`", comeback(spec)));
    }
    heap();
    scaling();
  }

  /** Random losses, in which the better expert changes every 10^8 rounds. */
  private static List<Object> longGame(String spec) {
    Game game = new Game(Rule.parse(spec), Prior.uniform(2));
    SplittableRandom random = new SplittableRandom(1);
    double[] losses = new double[2];
    double worstSum = 0;
    for (long stretch = 0; stretch < 1000; stretch++) {
      int better = (int) (stretch / 100 % 2);
      for (long round = 0; round < ROUNDS / 1000; round++) {
        losses[better] = 0.999 * random.nextDouble();
        losses[1 - better] = random.nextDouble();
        game.play(losses);
      }
      Ledger ledger = game.ledger();
      worstSum = Math.max(worstSum, Math.abs(ledger.weight(0) + ledger.weight(1) - 1));
      if (!ledger.holds() || !(worstSum < 1e-12) || !Double.isFinite(ledger.regret())) {
        throw new IllegalStateException(spec + " broke within " + ledger.rounds() + " rounds");
      }
    }
    return List.of(
        "`" + spec + "`",
        game.ledger().regret(),
        game.ledger().bound(),
        String.format(Locale.ROOT, "%.0e", worstSum));
  }

  private static int comeback(String spec) {
    Combiner combiner = Rule.parse(spec).start(Prior.uniform(2));
    SplittableRandom random = new SplittableRandom(1);
    for (int round = -BAD_ROUNDS; round < BAD_ROUNDS; round++) {
      if (round > 0 && combiner.weights()[1] > 0.9) {
        return round;
      }
      combiner.update(
          new double[] {
            random.nextDouble() / 2 + (round < 0 ? 0 : 0.5),
            random.nextDouble() / 2 + (round < 0 ? 0.5 : 0)
          });
    }
    throw new IllegalStateException(spec + " never returned");
  }

  private static void heap() throws Exception {
    Benchmarks.head(
        List.of("`meta.Hedgerow`, rows so far", "live heap, MB", "µs a row", "accuracy %"));
    InstanceStream stream =
        Moa.build(InstanceStream.class, "generators.HyperplaneGenerator -k 10 -t 0.001");
    ExpertEnsemble learner = (ExpertEnsemble) Moa.learner("meta.Hedgerow");
    for (int seen = 0, goal = 100_000; goal <= 10_000_000; seen = goal, goal *= 10) {
      int rows = goal - seen;
      double seconds =
          Benchmarks.seconds(
              () -> {
                for (int i = 0; i < rows; i++) {
                  learner.trainOnInstance(stream.nextInstance());
                }
              });
      System.gc();
      double used = (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
      Benchmarks.line(
          List.of(
              String.format(Locale.ROOT, "%,d", goal),
              used,
              seconds * 1e6 / rows,
              100 * learner.ledger().accuracy()));
    }
  }

  private static void scaling() throws Exception {
    Benchmarks.head(List.of("Ten times the", "from", "time grows by"));
    List<Instance> few = Moa.rows("generators.RandomRBFGenerator -n 200 -c 5", 30_000);
    List<Instance> many = Moa.rows("generators.RandomRBFGenerator -n 200 -c 50", 30_000);
    List<Instance> longer = Moa.rows("generators.RandomRBFGenerator -n 200 -c 5", 300_000);
    String tenPools =
        "meta.Hedgerow -l ("
            + String.join(",", Collections.nCopies(10, ExpertListOption.join(DefaultPool.of(true))))
            + ")";
    double[] times =
        Benchmarks.sideBySide(
            3,
            () -> Moa.prequential(Moa.learner("meta.Hedgerow"), few),
            () -> Moa.prequential(Moa.learner("meta.Hedgerow"), longer),
            () -> Moa.prequential(Moa.learner(tenPools), few),
            () -> Moa.prequential(Moa.learner("meta.Hedgerow"), many));
    Benchmarks.line(List.of("rows", "30,000", times[1] / times[0]));
    Benchmarks.line(List.of("experts", DefaultPool.of(true).size(), times[2] / times[0]));
    Benchmarks.line(List.of("classes", 5, times[3] / times[0]));
  }
}
