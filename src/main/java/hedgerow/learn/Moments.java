package hedgerow.learn;

import java.io.Serializable;
import java.util.Arrays;

/** The recent mean and spread of some numbers, which one wild value cannot upset for long. */
final class Moments implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final double MEMORY = 1000;

  /** Spreads are worked out for every row at first, and then at this interval. */
  private static final int REFRESH = 21;

  /**
   * After the early rows, several numbers are only sampled, at this interval. It divides the above.
   */
  private static final int STRIDE = 3;

  private static final int EARLY_ROWS = 200;

  /** A value moves the moments as if it were at most this many deviations out. */
  private static final double REACH = 30;

  private static final double MAX_VALUE = 1e100;

  final double[] means;

  /** One over the standard deviation, or zero for a number that has not varied. */
  final double[] scales;

  private final double[] variances;
  private final double[] reaches;
  private final double[] counts;
  private long rows;

  Moments(int size) {
    means = new double[size];
    scales = new double[size];
    variances = new double[size];
    counts = new double[size];
    reaches = new double[size];
    Arrays.fill(reaches, MAX_VALUE);
  }

  /** Starts counting afresh; the next row replaces the means. */
  void forget() {
    Arrays.fill(counts, 0);
    Arrays.fill(reaches, MAX_VALUE);
    rows = 0;
  }

  double deviation(int index) {
    return Math.sqrt(variances[index]);
  }

  /** Takes in a row, leaving out what is NaN, and says whether the scales were refreshed. */
  boolean add(double[] values) {
    if (++rows > EARLY_ROWS && means.length > 1 && rows % STRIDE != 0) {
      return false;
    }
    for (int i = 0; i < means.length; i++) {
      double change = values[i] - means[i];
      if (!(Math.abs(change) <= reaches[i])) {
        if (Double.isNaN(change)) {
          continue;
        }
        change = Math.copySign(reaches[i], change);
      }
      double step = counts[i] < MEMORY ? 1 / ++counts[i] : 1 / MEMORY;
      means[i] += step * change;
      variances[i] = (1 - step) * (variances[i] + step * change * change);
    }
    if (rows > 4 * REFRESH && rows % REFRESH != 0) {
      return false;
    }
    for (int i = 0; i < means.length; i++) {
      double deviation = deviation(i);
      boolean varied = deviation > 1e-13 * Math.abs(means[i]) + 1 / MAX_VALUE;
      scales[i] = varied ? 1 / deviation : 0;
      reaches[i] = varied && counts[i] > REFRESH ? REACH * deviation : MAX_VALUE;
    }
    return true;
  }
}
