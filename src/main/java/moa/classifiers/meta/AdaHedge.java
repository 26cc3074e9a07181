package moa.classifiers.meta;

import hedgerow.rule.RuleKind;
import org.jspecify.annotations.NullMarked;

/** AdaHedge, over any classifiers. */
@NullMarked
public final class AdaHedge extends OneRuleEnsemble {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public AdaHedge() {
    super(RuleKind.ADAHEDGE);
  }
}
