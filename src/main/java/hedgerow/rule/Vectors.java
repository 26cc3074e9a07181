package hedgerow.rule;

/** Sums and extremes over arrays of one number an expert. */
public final class Vectors {
  private Vectors() {}

  static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  /** Returns the sum of weight times value. */
  public static double dot(double[] weights, double[] values) {
    double sum = 0;
    for (int k = 0; k < values.length; k++) {
      sum += weights[k] * values[k];
    }
    return sum;
  }

  /** Returns the sum of weight times value, leaving out values that are NaN. */
  public static double dotAwake(double[] weights, double[] values) {
    double sum = 0;
    for (int k = 0; k < values.length; k++) {
      sum += Double.isNaN(values[k]) ? 0 : weights[k] * values[k];
    }
    return sum;
  }

  /** Adds a multiple of one array to another, which may be longer. */
  public static void addScaled(double factor, double[] values, double[] sums) {
    for (int k = 0; k < values.length; k++) {
      sums[k] += factor * values[k];
    }
  }

  static void scale(double[] values, double factor) {
    for (int k = 0; k < values.length; k++) {
      values[k] *= factor;
    }
  }

  static double min(double[] values) {
    double min = values[0];
    for (int k = 1; k < values.length; k++) {
      min = Math.min(min, values[k]);
    }
    return min;
  }

  static double max(double[] values) {
    double max = values[0];
    for (int k = 1; k < values.length; k++) {
      max = Math.max(max, values[k]);
    }
    return max;
  }
}
