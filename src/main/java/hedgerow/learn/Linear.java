package hedgerow.learn;

/**
 * Logistic or linear regression by gradient descent, with each step divided by the size of the row.
 * The rate starts high and settles at a floor, so the model never stops following drift.
 */
public final class Linear implements Model {
  private static final long serialVersionUID = 1L;

  /** An output that is this close to right is not worth a step. */
  private static final double NEGLIGIBLE = 1e-3;

  private final Target target;
  private final Features features;
  private final double[][] weights;
  private final double rate;
  private final double maxRate;
  private long rows;

  /** Starts a model that also sees the last {@code lags} targets, and may allow for label noise. */
  public Linear(Schema schema, double rate, int lags, boolean robust) {
    target = new Target(schema, lags, robust);
    features = new Features(schema, target);
    weights = new double[schema.outputs()][features.size()];
    this.rate = rate;
    // A longer step than 1 overshoots under the square loss; the logistic loss is flatter.
    maxRate = schema.classes() > 0 ? 8 : 1;
  }

  @Override
  public double[] predict(double[] inputs) {
    features.read(inputs);
    for (int c = 0; c < weights.length; c++) {
      double[] own = weights[c];
      double score = 0;
      for (int i = 0; i < features.count; i++) {
        score += own[features.indices[i]] * features.values[i];
      }
      target.outputs[c] = score;
    }
    return target.predict();
  }

  @Override
  public void learn(double[] inputs, double truth, double weight) {
    target.learn(truth);
    double now = Math.max(rate, maxRate / Math.sqrt((double) ++rows));
    double step = Math.min(maxRate, now * weight) / features.energy;
    for (int c = 0; c < weights.length; c++) {
      double[] own = weights[c];
      double move = step * target.outputs[c];
      for (int i = 0; Math.abs(target.outputs[c]) > NEGLIGIBLE && i < features.count; i++) {
        own[features.indices[i]] += move * features.values[i];
      }
    }
    features.learn();
  }
}
