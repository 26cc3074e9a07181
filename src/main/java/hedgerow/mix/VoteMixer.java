package hedgerow.mix;

import hedgerow.rule.Combiner;
import hedgerow.rule.Feedback;
import hedgerow.rule.Prior;
import hedgerow.rule.Vectors;
import java.util.Arrays;

/** Mixes probabilities over classes. An expert that abstains sleeps through the round. */
@SuppressWarnings("serial")
final class VoteMixer extends Mixer implements Feedback {
  private final ClassLoss loss;
  private final boolean[] awake;
  private final double[] weights;
  private final double[] shown;
  private double[] mixture = new double[0];
  private double[] trial = new double[0];
  private int awakeCount;

  /** The round being learned, for {@link #losses}. */
  private Advice current = new Advice(0);

  private int label;

  VoteMixer(MixSettings settings, Prior prior) {
    this(settings, startRule(settings, prior));
  }

  VoteMixer(MixSettings settings, Combiner combiner) {
    super(settings, combiner);
    loss = (ClassLoss) settings.loss();
    awake = new boolean[combiner.size()];
    weights = new double[awake.length];
    shown = new double[awake.length];
  }

  @Override
  void mix(Advice advice) {
    current = advice;
    if (mixture.length != advice.classes) {
      mixture = new double[advice.classes];
      trial = new double[advice.classes];
    }
    awakeCount = 0;
    for (int k = 0; k < awake.length; k++) {
      awake[k] = advice.choices[k] >= 0;
      awakeCount += awake[k] ? 1 : 0;
    }
    if (awakeCount == 0) {
      Arrays.fill(mixture, 1.0 / mixture.length);
      return;
    }
    if (awakeCount == awake.length) {
      combiner.weights(weights);
    } else {
      combiner.weights(awake, weights);
    }
    if (settings.sampled()) {
      Arrays.fill(shown, 0);
      shown[draw(weights)] = 1;
    }
    blend(settings.sampled() ? shown : weights, mixture);
  }

  private void blend(double[] shares, double[] out) {
    if (loss == ClassLoss.ZERO_ONE) {
      Arrays.fill(out, 0);
      for (int k = 0; k < shares.length; k++) {
        out[Math.max(0, current.choices[k])] += shares[k];
      }
      return;
    }
    for (int c = 0; c < out.length; c++) {
      out[c] = Vectors.dot(shares, current.values[c]);
    }
  }

  @Override
  double[] prediction() {
    return mixture.clone();
  }

  @Override
  void score(Advice advice, double truth) {
    label = (int) truth;
    if (label != truth || label < 0 || label >= advice.classes) {
      throw new IllegalArgumentException(
          "the class is " + truth + "; it must be 0 to " + (advice.classes - 1));
    }
    int favourite = 0;
    double squares = 0;
    for (int c = 0; c < mixture.length; c++) {
      favourite = mixture[c] > mixture[favourite] ? c : favourite;
      squares += mixture[c] * mixture[c];
    }
    advice.judge(loss, label);
    double[] lost = advice.lost;
    tally.scores[lost.length] += favourite == label ? 1 : 0;
    Vectors.addScaled(1, advice.hits, tally.scores);
    if (awakeCount == 0) {
      tally.unscored++;
    } else if (settings.gradient() && loss.curved()) {
      linearise(mixture, shown);
      combiner.update(shown, this);
      tally.add(loss.value(mixture[label], squares), lost);
    } else {
      double expected = combiner.update(lost);
      tally.add(
          settings.sampled() || !loss.curved() ? expected : loss.value(mixture[label], squares),
          lost);
    }
  }

  @Override
  public void losses(double[] shares, double[] out) {
    blend(shares, trial);
    linearise(trial, out);
  }

  /** Writes the loss's gradient at a prediction times each expert's probabilities. */
  private void linearise(double[] at, double[] out) {
    double slope = loss == ClassLoss.LOG ? ClassLoss.logSlope(at[label]) : -1;
    double[] ofTruth = current.values[label];
    for (int k = 0; k < out.length; k++) {
      out[k] = awake[k] ? slope * ofTruth[k] : Double.NaN;
    }
    for (int c = 0; loss == ClassLoss.BRIER && c < at.length; c++) {
      Vectors.addScaled(at[c], current.values[c], out);
    }
  }

  @Override
  public Ledger ledger() {
    return new Ledger(Ledger.Kind.CLASSES, tally, combiner, 0);
  }
}
