package hedgerow.mix;

import hedgerow.rule.Combiner;
import java.util.stream.IntStream;

/**
 * How a combination stands against its experts at one moment. It is immutable.
 *
 * <p>Regret and bound are for the loss in {@link #loss()}, over the rounds in which the expert was
 * awake. Accuracy and the errors are for information; no bound is attached to them. A figure that
 * does not apply is NaN.
 */
public final class Ledger {
  /** What was combined, which decides the figures that apply. */
  public enum Kind {
    LOSSES,
    CLASSES,
    NUMBERS
  }

  private final Kind kind;
  private final Tally tally;
  private final double[] weights;
  private final double[] bounds;
  private final double learningRate;

  /** Takes a snapshot. {@code extra} is a bound for whatever stands between rule and prediction. */
  Ledger(Kind kind, Tally running, Combiner combiner, double extra) {
    this.kind = kind;
    tally = new Tally(running);
    weights = combiner.weights();
    learningRate = combiner.learningRate();
    bounds = combiner.bounds();
    for (int k = 0; k < bounds.length; k++) {
      bounds[k] = running.bound(k, bounds[k], extra);
    }
  }

  /** Returns what was combined. */
  public Kind kind() {
    return kind;
  }

  /** Returns the number of experts. */
  public int experts() {
    return weights.length;
  }

  /** Returns the number of rounds that were scored. */
  public long rounds() {
    return tally.rounds;
  }

  /** Returns the number of rounds with no expert awake, or whose loss was undefined. */
  public long unscored() {
    return tally.unscored;
  }

  /** Returns the rule's rate for the next round, possibly infinite. */
  public double learningRate() {
    return learningRate;
  }

  /** Returns the combination's total loss; for a sampled prediction, its expected loss. */
  public double loss() {
    return loss(experts());
  }

  /** Returns an expert's total loss. */
  public double loss(int expert) {
    return tally.losses[expert];
  }

  /** Returns the combination's loss a round. */
  public double meanLoss() {
    return meanLoss(experts());
  }

  /** Returns an expert's loss a round in which it was awake. */
  public double meanLoss(int expert) {
    return loss(expert) / awake(expert);
  }

  /** Returns the share of rows whose class the combination got right. */
  public double accuracy() {
    return accuracy(experts());
  }

  /**
   * Returns an expert's accuracy. As in MOA, having no opinion counts as naming the first class.
   */
  public double accuracy(int expert) {
    return kind == Kind.CLASSES ? tally.scores[expert] / (rounds() + unscored()) : Double.NaN;
  }

  /** Returns the combination's root mean squared error. */
  public double rmse() {
    return rmse(experts());
  }

  /** Returns an expert's root mean squared error. */
  public double rmse(int expert) {
    return kind == Kind.NUMBERS ? Math.sqrt(tally.scores[expert] / awake(expert)) : Double.NaN;
  }

  /** Returns the combination's mean absolute error. */
  public double mae() {
    return mae(experts());
  }

  /** Returns an expert's mean absolute error. */
  public double mae(int expert) {
    return kind == Kind.NUMBERS ? tally.absoluteErrors[expert] / awake(expert) : Double.NaN;
  }

  /** Returns an expert's weight for the next round, if all are awake in it. */
  public double weight(int expert) {
    return weights[expert];
  }

  /** Returns the number of scored rounds in which an expert had an opinion. */
  public long awake(int expert) {
    return rounds() - tally.asleep[expert];
  }

  /** Returns the number of rounds, scored or not, in which an expert had no opinion. */
  public long abstentions(int expert) {
    return tally.asleep[expert] + (kind == Kind.NUMBERS ? 0 : unscored());
  }

  /** Returns the number of an expert's forecasts that were given no weight for being wild. */
  public long setAside(int expert) {
    return tally.setAside[expert];
  }

  /** Returns the number of rounds that were scored, but not learned from, for being wild. */
  public long wildRounds() {
    return tally.setAside[experts()];
  }

  /** Returns the expert that the combination is furthest behind, among those ever awake. */
  public int best() {
    return tally.best();
  }

  /** Returns the regret to the {@link #best} expert. */
  public double regret() {
    return regret(best());
  }

  /** Returns the combination's loss less an expert's. */
  public double regret(int expert) {
    return tally.regrets[expert];
  }

  /** Returns the bound for the {@link #best} expert. */
  public double bound() {
    return bound(best());
  }

  /** Returns a number that the regret to an expert cannot exceed, or NaN if no theorem applies. */
  public double bound(int expert) {
    return bounds[expert];
  }

  /** Says whether no regret exceeds its bound. */
  public boolean holds() {
    return IntStream.range(0, experts()).noneMatch(k -> regret(k) > bound(k));
  }
}
