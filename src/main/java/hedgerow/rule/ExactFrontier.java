package hedgerow.rule;

import java.util.random.RandomGenerator;

/**
 * The frontier for a known horizon T: the polyline through (f(i), f(T - i)) for i = 0..T, where
 * f(i) = 2 E[max(i - B, 0)] and B counts the heads of T fair coins. Building it takes O(√T).
 */
public final class ExactFrontier extends Frontier {
  /** The longest horizon. */
  public static final long MAX_HORIZON = 1_000_000_000;

  private final long horizon;

  /** Below this vertex, some 36 standard deviations out, f is taken as zero. */
  private final long first;

  /** f from {@code first} to just past the middle; the rest follows by symmetry. */
  private final double[] values;

  /** Makes the frontier for 1 to {@link #MAX_HORIZON} rounds. */
  public ExactFrontier(long horizon) {
    if (horizon < 1 || horizon > MAX_HORIZON) {
      throw new IllegalArgumentException(
          "the horizon is " + horizon + "; it must be " + Parameter.HORIZON.range());
    }
    this.horizon = horizon;
    long middle = horizon / 2;
    first = Math.max(0, middle - (long) (18 * Math.sqrt((double) horizon)));
    values = new double[(int) (middle - first) + 2];
    // Binomial masses outwards from the middle, then summed twice inwards: no step cancels.
    double mass = 1;
    double total = horizon % 2 == 0 ? -1 : 0;
    for (long i = middle; i >= first; i--) {
      values[(int) (i - first) + 1] = mass;
      total += 2 * mass;
      mass = mass * i / (horizon - i + 1);
    }
    double tail = 0;
    for (int i = 1; i < values.length; i++) {
      tail += values[i] / total;
      values[i] = values[i - 1] + 2 * tail;
    }
  }

  /** Returns the number of rounds. */
  public long horizon() {
    return horizon;
  }

  /** Returns the regret to expert 0 at a position from 0 to T; that to expert 1 is at T less it. */
  public double regret(double position) {
    if (position > horizon / 2.0) {
      return regret(horizon - position) + (2 * position - horizon);
    }
    if (position <= first) {
      return 0;
    }
    int i = (int) (position - first);
    return values[i] + (position - first - i) * (values[i + 1] - values[i]);
  }

  /** Returns the weight on expert 1 in the first round, at a position from 0 to T. */
  public double weight(double position) {
    if (position > horizon / 2.0) {
      return 1 - weight(horizon - position);
    }
    long i = (long) position;
    double rest = position - i;
    return rest == 0 ? weightAt(i) : weightAt(i) + rest * (weight((double) (i + 1)) - weightAt(i));
  }

  /** Returns P(B &lt; i) for one coin fewer, from the slopes of f, which are twice B's tails. */
  private double weightAt(long vertex) {
    double before = regret((double) vertex) - regret(vertex - 1.0);
    double after = regret(vertex + 1.0) - regret((double) vertex);
    return (before + (after - before) * vertex / horizon) / 2;
  }

  /**
   * Draws expert 0 or 1 with the probabilities of {@link #weight} from fair coins alone: a random
   * walk that starts at a vertex and stops at either edge. It takes O(T/64).
   */
  public int sample(long vertex, RandomGenerator random) {
    long toZero = vertex;
    long toOne = horizon - vertex;
    while (toZero > 0 && toOne > 0) {
      int steps = (int) Math.min(Long.SIZE, Math.min(toZero, toOne));
      int heads = Long.bitCount(random.nextLong() >>> (Long.SIZE - steps));
      toZero -= heads;
      toOne -= steps - heads;
    }
    return toZero > 0 ? 1 : 0;
  }

  /** Returns the position whose regret to expert 0 is as given, or the nearer end. */
  public double position(double regret) {
    if (regret >= horizon) {
      return (double) horizon;
    }
    if (regret <= 0) {
      return 0;
    }
    long low = first;
    long high = horizon;
    while (high - low > 1) {
      long middle = (low + high) >>> 1;
      if (regret((double) middle) <= regret) {
        low = middle;
      } else {
        high = middle;
      }
    }
    double base = regret((double) low);
    double position = low + (regret - base) / (regret((double) high) - base);
    return regret(position) > regret ? Math.nextDown(position) : position;
  }

  @Override
  public double partner(double regret) {
    return regret < 0 ? Double.POSITIVE_INFINITY : regret(horizon - position(regret));
  }

  @Override
  public double balanced() {
    return regret(horizon / 2.0);
  }

  @Override
  Pair pair(double regret) {
    return new ExactPair(horizon, position(regret));
  }
}
