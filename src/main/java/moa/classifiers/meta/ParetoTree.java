package moa.classifiers.meta;

import hedgerow.rule.RuleKind;
import org.jspecify.annotations.NullMarked;

/** The tree of Pareto pairs, over any classifiers. */
@NullMarked
public final class ParetoTree extends OneRuleEnsemble {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public ParetoTree() {
    super(RuleKind.PARETO);
  }
}
