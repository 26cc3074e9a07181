package hedgerow.rule;

import org.apache.commons.numbers.gamma.Erfcx;

/**
 * The function exp(x²) erfc(x), as Taylor series about a grid of the library's values. The library
 * chooses among formulas by the size of x, and those branches cost more than its arithmetic. The
 * relative error is below 1e-11.
 */
final class ScaledErfc {
  /** The grid's lower end. */
  static final int LOW = -4;

  private static final int HIGH = 12;
  private static final int PER_UNIT = 32;
  private static final int TERMS = 8;
  private static final double[] SERIES = new double[(HIGH - LOW) * PER_UNIT * TERMS];

  static {
    for (int at = 0; at < SERIES.length; at += TERMS) {
      // The terms follow from y' = 2xy - 2/√π.
      double x = centre(at / TERMS);
      SERIES[at] = Erfcx.value(x);
      SERIES[at + 1] = 2 * x * SERIES[at] - 2 / Math.sqrt(Math.PI);
      for (int n = 2; n < TERMS; n++) {
        SERIES[at + n] = 2 * (x * SERIES[at + n - 1] + SERIES[at + n - 2]) / n;
      }
    }
  }

  private ScaledErfc() {}

  private static double centre(int cell) {
    return LOW + (cell + 0.5) / PER_UNIT;
  }

  static double of(double x) {
    if (!(x >= LOW && x < HIGH - 1.0 / PER_UNIT)) {
      return Erfcx.value(x);
    }
    int cell = (int) ((x - LOW) * PER_UNIT);
    int at = cell * TERMS;
    double h = x - centre(cell);
    double square = h * h;
    double early = SERIES[at] + h * SERIES[at + 1] + square * (SERIES[at + 2] + h * SERIES[at + 3]);
    double late =
        SERIES[at + 4] + h * SERIES[at + 5] + square * (SERIES[at + 6] + h * SERIES[at + 7]);
    return early + square * square * late;
  }
}
