package hedgerow.learn;

import java.util.Arrays;
import java.util.Random;

/** A neural network with one hidden layer of rectified units, trained by gradient descent. */
public final class Network implements Model {
  private static final long serialVersionUID = 1L;

  /** The rate starts four times as high, and half of that excess is gone after this many rows. */
  private static final double EARLY_ROWS = 1000;

  /** The hidden layer's rate over the output layer's, whose small weights damp what reaches it. */
  private static final double INNER_SPEED = 8;

  /** An output that is this close to right is not worth a step. */
  private static final double NEGLIGIBLE = 0.02;

  private final Target target;
  private final Features features;

  /** By feature, then by hidden unit. */
  private final float[][] inner;

  /** By output, then by hidden unit. */
  private final float[][] outer;

  private final double[] biases;
  private final float[] hidden;
  private final float[] blame;
  private final double rate;
  private final double maxRate;
  private double energy;
  private long rows;

  /** Starts a network that also sees the last {@code lags} targets. */
  public Network(Schema schema, int units, double rate, int lags, long seed) {
    target = new Target(schema, lags, true);
    features = new Features(schema, target);
    this.rate = rate;
    maxRate = schema.classes() > 0 ? 4 : 0.7;
    Random random = new Random(seed);
    inner = noise(features.size(), units, 1 / Math.sqrt(schema.inputs() + lags + 1.0), random);
    outer = noise(schema.outputs(), units, 0.5 / Math.sqrt(units), random);
    biases = new double[schema.outputs()];
    hidden = new float[units];
    blame = new float[units];
  }

  private static float[][] noise(int rows, int columns, double size, Random random) {
    float[][] weights = new float[rows][columns];
    for (float[] row : weights) {
      for (int j = 0; j < columns; j++) {
        row[j] = (float) (size * random.nextGaussian());
      }
    }
    return weights;
  }

  @Override
  public double[] predict(double[] inputs) {
    features.read(inputs);
    Arrays.fill(hidden, 0);
    for (int i = 0; i < features.count; i++) {
      addScaled(features.values[i], inner[features.indices[i]], hidden);
    }
    float squares = 1;
    for (int j = 0; j < hidden.length; j++) {
      hidden[j] = (hidden[j] + Math.abs(hidden[j])) / 2;
      squares += hidden[j] * hidden[j];
    }
    energy = squares;
    for (int c = 0; c < outer.length; c++) {
      float[] own = outer[c];
      float score = 0;
      for (int j = 0; j < hidden.length; j++) {
        score += own[j] * hidden[j];
      }
      target.outputs[c] = score + biases[c];
    }
    return target.predict();
  }

  @Override
  public void learn(double[] inputs, double truth, double weight) {
    target.learn(truth);
    features.learn();
    double step = Math.min(maxRate, weight * rate * (1 + 3 * EARLY_ROWS / (EARLY_ROWS + ++rows)));
    Arrays.fill(blame, 0);
    double error = 0;
    for (int c = 0; c < outer.length; c++) {
      double residual = target.outputs[c];
      if (Math.abs(residual) > NEGLIGIBLE) {
        error += residual * residual;
        addScaled((float) residual, outer[c], blame);
        addScaled((float) (step * residual / energy), hidden, outer[c]);
        biases[c] += step * residual / energy;
      }
    }
    if (error == 0) {
      return;
    }
    float squares = 0;
    for (int j = 0; j < blame.length; j++) {
      // One for an active unit and zero otherwise, without a branch that would be a coin toss.
      blame[j] *= (Float.floatToRawIntBits(hidden[j]) + Integer.MAX_VALUE) >>> 31;
      squares += blame[j] * blame[j];
    }
    // Large outer weights would otherwise let one step carry the output past its target.
    double move =
        Math.min(INNER_SPEED * step, maxRate * error / (squares + 1e-30)) / features.energy;
    for (int i = 0; i < features.count; i++) {
      addScaled((float) move * features.values[i], blame, inner[features.indices[i]]);
    }
  }

  private static void addScaled(float factor, float[] part, float[] sum) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += factor * part[j];
    }
  }
}
