package hedgerow.rule;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.rootfinder.BrentSolver;

/**
 * The best pairs of regret guarantees against two experts (Koolen, The Pareto Regret Frontier, NIPS
 * 2013), for losses in a range of 1. Every frontier is symmetric, falling and convex.
 */
public abstract sealed class Frontier permits ExactFrontier, LimitFrontier, AnytimeFrontier {
  Frontier() {}

  /**
   * Returns the least regret to one expert that can be promised along with the given regret to the
   * other; infinite if there is none.
   */
  public abstract double partner(double regret);

  /** Returns the regret that can be promised against both experts alike. */
  public abstract double balanced();

  /** Starts the strategy that allows the given regret to expert 0, and its partner to expert 1. */
  abstract Pair pair(double regret);

  /** Refuses a pair of guarantees that cannot be kept, and names the nearest that can. */
  public final void require(double regret0, double regret1) {
    TreePlan.forBudgets(this, regret0, regret1);
  }

  /** Finds where a function that changes sign between two points is zero, to rounding. */
  static double solve(DoubleUnaryOperator function, double low, double high) {
    return new BrentSolver(1e-15, 1e-15, 0).findRoot(function, low, high);
  }
}
