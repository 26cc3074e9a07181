package hedgerow.rule;

import org.apache.commons.numbers.gamma.Erfcx;

/**
 * Exponential weighting. The exponential is a table look-up and a cubic, which the compiler inlines
 * where {@code Math.exp} is a call; its relative error is below 2e-16 (4 + |x|).
 */
public final class Exp {
  /** Stands for an infinite rate. Being finite, it needs no special case for a cost of zero. */
  static final double INFINITE_RATE = 1e300;

  private static final int BITS = 10;
  private static final int STEPS = 1 << BITS;
  private static final double STEP = Math.log(2) / STEPS;
  private static final double PER_STEP = 1 / STEP;
  private static final double MAX_STEPS = 1000.0 * STEPS;

  /** Adding this rounds to a whole number and leaves it in the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  private static final long[] POWERS = new long[STEPS];

  static {
    for (int i = 0; i < STEPS; i++) {
      // Taking i out here lets the look-up add the whole step count to the exponent in one shift.
      POWERS[i] =
          Double.doubleToRawLongBits(StrictMath.pow(2, (double) i / STEPS))
              - ((long) i << (52 - BITS));
    }
  }

  private Exp() {}

  /** Returns e to the power x; zero below about -693, and infinity above 693. */
  public static double of(double x) {
    return ofSteps(x * PER_STEP);
  }

  private static double ofSteps(double steps) {
    if (Math.abs(steps) > MAX_STEPS) {
      return steps < 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    double rounded = steps + ROUNDER;
    long whole = Double.doubleToRawLongBits(rounded);
    double rest = steps - (rounded - ROUNDER);
    double power =
        Double.longBitsToDouble(POWERS[(int) whole & (POWERS.length - 1)] + (whole << (52 - BITS)));
    return power * (1 + rest * (STEP + rest * (STEP * STEP / 2 + rest * (STEP * STEP * STEP / 6))));
  }

  /** Writes base exp(-rate (cost - least)) and returns the sum. */
  static double tilt(double[] base, double[] costs, double least, double rate, double[] out) {
    double scale = -rate * PER_STEP;
    double sum = 0;
    for (int k = 0; k < out.length; k++) {
      double weight = base[k] * ofSteps((costs[k] - least) * scale);
      out[k] = weight;
      sum += weight;
    }
    return sum;
  }

  /** The same among the awake experts alone. */
  static double tiltAmong(
      boolean[] awake, double[] base, double[] costs, double rate, double[] out) {
    double least = Double.POSITIVE_INFINITY;
    for (int k = 0; k < base.length; k++) {
      least = awake[k] ? Math.min(least, costs[k]) : least;
    }
    double sum = 0;
    for (int k = 0; k < base.length; k++) {
      out[k] = awake[k] ? base[k] * of(-rate * (costs[k] - least)) : 0;
      sum += out[k];
    }
    return sum;
  }

  /**
   * Returns the complementary error function. The library's own allocates an object for each call.
   */
  static double erfc(double x) {
    double tail = Erfcx.value(Math.abs(x)) * of(-x * x);
    return x < 0 ? 2 - tail : tail;
  }

  /** Returns a quotient as a rate: infinite where the divisor is zero. */
  static double rate(double dividend, double divisor) {
    double rate = dividend / divisor;
    return rate < INFINITE_RATE ? rate : INFINITE_RATE;
  }

  static double inverse(double rate) {
    return rate < INFINITE_RATE ? 1 / rate : 0;
  }

  /** Returns a rate as users should see it. */
  static double shown(double rate) {
    return rate < INFINITE_RATE ? rate : Double.POSITIVE_INFINITY;
  }
}
