package hedgerow.rule;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a {@code pareto} spec and a prior into the nodes of a {@link ParetoTree}. */
final class TreeLayout {
  /** Planning searches, and a combiner per series or a restart asks for the same plan again. */
  private static volatile @Nullable Planned lastPlanned;

  private record Planned(Rule rule, Prior prior, Frontier frontier, TreePlan plan) {}

  final Pair[] pairs;
  final int[] children;
  private final int experts;

  TreeLayout(Setup setup) {
    Rule rule = setup.rule();
    Prior prior = setup.prior();
    experts = prior.size();
    pairs = new Pair[experts - 1];
    children = new int[2 * pairs.length];
    boolean balanced = rule.is(Parameter.TREE, "balanced");
    if ((balanced || rule.has(Parameter.BUDGETS)) && !prior.isUniform()) {
      throw rule.refusal(
          (balanced ? "a balanced tree" : "a list of budgets") + " cannot honour a prior");
    }
    if (rule.has(Parameter.BUDGETS)) {
      Frontier frontier = frontier(rule);
      chain(frontier, TreePlan.forBudgets(frontier, budgets(rule), setup.range()), 0);
    } else if (balanced) {
      balance(frontier(rule));
    } else if (rule.has(Parameter.BUDGET) && experts > 1) {
      double budget = rule.number(Parameter.BUDGET, 0) / setup.range();
      long horizon = (long) rule.number(Parameter.HORIZON, 0);
      pairs[0] = horizon > 0 ? BudgetPair.withHorizon(budget, horizon) : BudgetPair.forEver(budget);
      children[1] = experts > 2 ? experts + 1 : 1;
      chainByPrior(rule, Prior.of(Arrays.copyOfRange(prior.shares, 1, experts)), 1);
    } else {
      chainByPrior(rule, prior, 0);
    }
  }

  private static Frontier frontier(Rule rule) {
    long horizon = (long) rule.number(Parameter.HORIZON, 0);
    if (horizon == 0) {
      return new AnytimeFrontier();
    }
    return rule.is(Parameter.NODES, "limit")
        ? new LimitFrontier(horizon)
        : new ExactFrontier(horizon);
  }

  private double[] budgets(Rule rule) {
    double[] budgets =
        Arrays.stream(rule.value(Parameter.BUDGETS).orElseThrow().split("/"))
            .mapToDouble(Double::parseDouble)
            .toArray();
    if (budgets.length != experts) {
      throw rule.refusal("there are " + budgets.length + " budgets for " + experts + " experts");
    }
    return budgets;
  }

  private void chainByPrior(Rule rule, Prior prior, int skipped) {
    Planned planned = lastPlanned;
    if (planned == null || !planned.rule().equals(rule) || !planned.prior().equals(prior)) {
      Frontier frontier = frontier(rule);
      planned = new Planned(rule, prior, frontier, TreePlan.forPrior(frontier, prior));
      lastPlanned = planned;
    }
    chain(planned.frontier(), planned.plan(), skipped);
  }

  /** Lays a plan out over the experts and nodes that follow the first {@code skipped} of each. */
  private void chain(Frontier frontier, TreePlan plan, int skipped) {
    for (int node = skipped; node < pairs.length; node++) {
      int step = node - skipped;
      pairs[node] = frontier.pair(plan.allowances[step]);
      children[2 * node] = skipped + plan.order[step];
      children[2 * node + 1] =
          node + 1 < pairs.length ? experts + node + 1 : skipped + plan.order[step + 1];
    }
  }

  /** Lays the nodes out as a binary heap, whose last K places are the experts. */
  private void balance(Frontier frontier) {
    Arrays.setAll(pairs, node -> frontier.pair(frontier.balanced()));
    Arrays.setAll(
        children, slot -> slot + 1 < pairs.length ? experts + slot + 1 : slot + 1 - pairs.length);
  }
}
