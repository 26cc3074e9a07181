package hedgerow.learn;

import java.io.Serializable;

/**
 * A row as a short list of weighted features: numbers standardised, one feature for each nominal
 * value, and a constant. What is missing, or zero, is left out.
 */
final class Features implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final double MAX_DEVIATIONS = 4;

  /** Nominal values past this many share features. */
  private static final int MAX_LEVELS = 256;

  final int[] indices;
  final float[] values;
  int count;

  /** The sum of the squares of the values. */
  double energy;

  private final Target target;
  private final int[] levels;
  private final int[] firsts;
  private final double[] row;
  private final Moments moments;

  Features(Schema schema, Target target) {
    this.target = target;
    levels = target.levelsWithLags(schema);
    firsts = new int[levels.length + 1];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = levels[i] <= 2 ? 0 : Math.min(levels[i], MAX_LEVELS);
      firsts[i + 1] = firsts[i] + Math.max(1, levels[i]);
    }
    row = new double[levels.length];
    moments = new Moments(levels.length);
    indices = new int[levels.length + 1];
    values = new float[levels.length + 1];
  }

  /** Returns the number of different features. */
  int size() {
    return firsts[levels.length] + 1;
  }

  void read(double[] inputs) {
    target.withLags(inputs, row);
    double[] means = moments.means;
    double[] scales = moments.scales;
    int n = 0;
    double sum = 1;
    for (int i = 0; i < row.length; i++) {
      double value = (row[i] - means[i]) * scales[i];
      int index = firsts[i];
      if (levels[i] > 0) {
        value = row[i] >= 0 ? 1 : 0;
        index += (int) row[i] % levels[i];
      } else if (!(Math.abs(value) <= MAX_DEVIATIONS)) {
        value = Double.isNaN(value) ? 0 : Math.copySign(MAX_DEVIATIONS, value);
      }
      if (value != 0) {
        indices[n] = index;
        values[n++] = (float) value;
        sum += value * value;
      }
    }
    indices[n] = size() - 1;
    values[n] = 1;
    count = n + 1;
    energy = sum;
  }

  /** Lets the row last read move the standardisation. */
  void learn() {
    moments.add(row);
  }
}
