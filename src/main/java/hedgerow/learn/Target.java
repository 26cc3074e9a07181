package hedgerow.learn;

import hedgerow.rule.Exp;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The target as a gradient learner sees it: scores that a softmax turns into classes, or one score
 * in units of the target's recent spread. It also remembers the last few targets, as extra inputs.
 */
final class Target implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A residual counts for at most this many deviations, so one wild target does little harm. */
  private static final double MAX_RESIDUAL = 4;

  /** The last targets, newest first; NaN until there are that many. */
  final double[] lags;

  /**
   * The probabilities, or the score, of the last prediction; after {@link #learn}, its residual.
   */
  final double[] outputs;

  /** Limits on the share of labels taken for noise, and the rate at which it is estimated. */
  private static final double MIN_NOISE = 0.01;

  private static final double MAX_NOISE = 0.25;
  private static final double NOISE_RATE = 0.002;

  /** If this share of the labels looks like noise, it is the model that is wrong, however sure. */
  private static final double STALE = 0.4;

  private final boolean robust;
  private double noise;
  private final boolean classes;
  private final Moments moments = new Moments(1);
  private final double[] boxed = new double[1];

  /** A robust target estimates how many labels are noise, and learns less from the likely ones. */
  Target(Schema schema, int lagCount, boolean robust) {
    this.robust = robust;
    classes = schema.classes() > 0;
    outputs = new double[schema.outputs()];
    lags = new double[lagCount];
    Arrays.fill(lags, Double.NaN);
  }

  /** Returns a schema's levels followed by those of the lags. */
  int[] levelsWithLags(Schema schema) {
    int[] levels = Arrays.copyOf(schema.levels(), schema.inputs() + lags.length);
    Arrays.fill(levels, schema.inputs(), levels.length, schema.classes());
    return levels;
  }

  /** Writes inputs followed by the lags. */
  void withLags(double[] inputs, double[] out) {
    System.arraycopy(inputs, 0, out, 0, inputs.length);
    System.arraycopy(lags, 0, out, inputs.length, lags.length);
  }

  /** Turns the scores in {@link #outputs} into a prediction. */
  double[] predict() {
    if (!classes) {
      return new double[] {moments.means[0] + moments.deviation(0) * outputs[0]};
    }
    double top = outputs[0];
    for (double score : outputs) {
      top = Math.max(top, score);
    }
    double total = 0;
    for (int c = 0; c < outputs.length; c++) {
      outputs[c] = Exp.of(outputs[c] - top);
      total += outputs[c];
    }
    double scale = 1 / total;
    double[] votes = new double[outputs.length];
    double share = Math.min(MAX_NOISE, noise);
    double chance = share / outputs.length;
    for (int c = 0; c < outputs.length; c++) {
      outputs[c] *= scale;
      votes[c] = (1 - share) * outputs[c] + chance;
    }
    return votes;
  }

  /** Leaves in {@link #outputs} the way in which each score should have moved. */
  void learn(double target) {
    if (classes) {
      // The chance that this label is genuine, if a share of all labels is drawn at random.
      double share = Math.min(MAX_NOISE, noise);
      double fit = (1 - share) * outputs[(int) target];
      double genuine = share == 0 ? 1 : fit / (fit + share / outputs.length);
      if (robust) {
        noise = Math.max(MIN_NOISE, noise + NOISE_RATE * (1 - genuine - noise));
        genuine = noise > STALE ? 1 : genuine;
      }
      for (int c = 0; c < outputs.length; c++) {
        outputs[c] *= -genuine;
      }
      outputs[(int) target] += genuine;
    } else {
      double residual = (target - moments.means[0]) * moments.scales[0] - outputs[0];
      outputs[0] = Math.max(-MAX_RESIDUAL, Math.min(MAX_RESIDUAL, residual));
      boxed[0] = target;
      moments.add(boxed);
    }
    for (int i = lags.length - 1; i >= 0; i--) {
      lags[i] = i == 0 ? target : lags[i - 1];
    }
  }
}
