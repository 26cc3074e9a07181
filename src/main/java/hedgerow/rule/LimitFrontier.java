package hedgerow.rule;

import org.apache.commons.numbers.gamma.Erfcx;

/**
 * What the exact frontier tends to: √T (f(u), f(-u)), with f(u) = u erf(√2 u) + exp(-2u²)/√(2π) + u
 * at position T/2 + u √T. It is an approximation at any finite horizon, not a guarantee.
 */
public final class LimitFrontier extends Frontier {
  private static final double EDGE = 18;
  private static final double ROOT_TWO = Math.sqrt(2);

  private final long horizon;
  private final double scale;

  /** Makes the curve scaled to a horizon; a horizon of 1 gives the curve itself. */
  public LimitFrontier(long horizon) {
    this.horizon = horizon;
    scale = Math.sqrt((double) horizon);
  }

  /** Returns f(u). */
  public static double curve(double u) {
    return u > 0 ? curve(-u) + 2 * u : Math.exp(logCurve(u));
  }

  /** Returns the weight on expert 1 at u, which is half the slope of f. */
  public static double weight(double u) {
    return Exp.erfc(-ROOT_TWO * u) / 2;
  }

  /** Returns ln f(u) for u at most 0, where the plain formula cancels. */
  private static double logCurve(double u) {
    return Math.log(1 / Math.sqrt(2 * Math.PI) + u * Erfcx.value(-ROOT_TWO * u)) - 2 * u * u;
  }

  private double offset(double regret) {
    double value = regret / scale;
    if (value >= curve(0)) {
      return value >= 2 * EDGE ? value / 2 : solve(u -> curve(u) - value, 0, EDGE);
    }
    double log = Math.log(value);
    return log <= logCurve(-EDGE) ? -EDGE : solve(u -> logCurve(u) - log, -EDGE, 1e-9);
  }

  @Override
  public double partner(double regret) {
    return regret > 0 ? scale * curve(Math.max(-EDGE, -offset(regret))) : Double.POSITIVE_INFINITY;
  }

  @Override
  public double balanced() {
    return scale * curve(0);
  }

  @Override
  Pair pair(double regret) {
    return new LimitPair(horizon, horizon / 2.0 + scale * Math.min(EDGE, offset(regret)));
  }
}
