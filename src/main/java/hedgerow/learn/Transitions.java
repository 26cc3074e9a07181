package hedgerow.learn;

/**
 * Predicts the target from the last target alone. For classes it keeps fading counts of which class
 * followed which, so it learns runs and cycles. For numbers it gives the last one plus the recent
 * mean step.
 */
public final class Transitions implements Model {
  private static final long serialVersionUID = 1L;

  /**
   * Classes past this many share their counts, so memory grows with the classes, not their square.
   */
  private static final int MAX_CONTEXTS = 1024;

  private final boolean classes;
  private final double fading;
  private final double[][] followers;
  private double last = Double.NaN;
  private double trend;

  /** Starts with a memory of about the given number of rows for each class. */
  public Transitions(Schema schema, int memory) {
    classes = schema.classes() > 0;
    fading = 1 - 1.0 / memory;
    followers = new double[Math.min(MAX_CONTEXTS, schema.outputs())][schema.outputs()];
  }

  @Override
  public double[] predict(double[] inputs) {
    if (Double.isNaN(last)) {
      return new double[0];
    }
    if (!classes) {
      return new double[] {last + trend};
    }
    double[] votes = followers[(int) last % followers.length].clone();
    // A class that has not been followed yet is expected to repeat.
    votes[(int) last] += 0.01;
    return votes;
  }

  @Override
  public void learn(double[] inputs, double target, double weight) {
    if (classes && !Double.isNaN(last)) {
      double[] counts = followers[(int) last % followers.length];
      for (int c = 0; c < counts.length; c++) {
        counts[c] = counts[c] < 1e-9 ? 0 : counts[c] * fading;
      }
      counts[(int) target] += weight;
    }
    if (!classes && !Double.isNaN(last)) {
      trend += (1 - fading) * (target - last - trend);
    }
    last = target;
  }
}
