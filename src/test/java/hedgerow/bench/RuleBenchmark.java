package hedgerow.bench;

import hedgerow.rule.Combiner;
import hedgerow.rule.Prior;
import hedgerow.rule.Rule;
import hedgerow.testing.Textbook;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The time of one round of each rule, beside a textbook loop, on uniformly random losses. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class RuleBenchmark {
  private static final int ROUNDS = 1000;
  private static final List<String> WITH_TEXTBOOK =
      List.of(
          "hedge:eta=0.1",
          "hedge",
          "adahedge",
          "fixed-share:eta=0.1:alpha=0.01",
          "boa",
          "squint",
          "mlpol");
  private static final List<String> OTHERS =
      List.of(
          "ftl",
          "flipflop",
          "llr",
          "pareto:horizon=1000",
          "pareto:horizon=1000000000",
          "pareto",
          "auto");

  @Param({"2", "10", "100", "10000"})
  public int experts;

  @Param("adahedge")
  public String spec;

  private double[][] losses;
  private Combiner combiner;
  private Textbook textbook;

  /** Draws the losses. Each column is a shuffle of the same numbers, so no expert runs away. */
  @Setup
  public void draw() {
    Random random = new Random(1);
    losses = new double[Math.min(ROUNDS, 500_000 / experts)][experts];
    List<Double> column = new ArrayList<>(random.doubles(losses.length).boxed().toList());
    for (int k = 0; k < experts; k++) {
      Collections.shuffle(column, random);
      for (int t = 0; t < losses.length; t++) {
        losses[t][k] = column.get(t);
      }
    }
  }

  /** Starts each game afresh, so that a short horizon is never overrun. */
  @Setup(Level.Invocation)
  public void start() {
    combiner = Rule.parse(spec).start(Prior.uniform(experts));
    textbook = new Textbook(spec, experts);
  }

  /** Plays Hedgerow's rule. */
  @Benchmark
  @OperationsPerInvocation(ROUNDS)
  public double hedgerow() {
    double paid = 0;
    for (int round = 0, t = 0; round < ROUNDS; round++, t = t + 1 == losses.length ? 0 : t + 1) {
      paid += combiner.update(losses[t]);
    }
    return paid;
  }

  /** Plays the textbook's. */
  @Benchmark
  @OperationsPerInvocation(ROUNDS)
  public double textbook() {
    double paid = 0;
    for (int round = 0, t = 0; round < ROUNDS; round++, t = t + 1 == losses.length ? 0 : t + 1) {
      paid += textbook.update(losses[t]);
    }
    return paid;
  }

  static void print() throws RunnerException {
    Benchmarks.head(
        List.of("ns a round (times as fast as the textbook)", "K = 2", "10", "100", "10,000"));
    for (String rule : Stream.concat(WITH_TEXTBOOK.stream(), OTHERS.stream()).toList()) {
      double[] ours = measure("hedgerow", rule);
      double[] theirs = WITH_TEXTBOOK.contains(rule) ? measure("textbook", rule) : null;
      List<String> cells = new ArrayList<>(List.of("`" + rule + "`"));
      for (int i = 0; i < ours.length; i++) {
        cells.add(
            String.format(Locale.ROOT, "%,.0f", ours[i])
                + (theirs == null
                    ? ""
                    : String.format(Locale.ROOT, " (%.2f)", theirs[i] / ours[i])));
      }
      Benchmarks.line(cells);
    }
  }

  private static double[] measure(String method, String rule) throws RunnerException {
    Collection<RunResult> results =
        new Runner(
                new OptionsBuilder()
                    .include("RuleBenchmark." + method)
                    .param("spec", rule)
                    .jvmArgs(new String[0])
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .run();
    return results.stream()
        .sorted(
            Comparator.comparingInt(
                result -> Integer.parseInt(result.getParams().getParam("experts"))))
        .mapToDouble(result -> result.getPrimaryResult().getStatistics().getPercentile(50))
        .toArray();
  }
}
