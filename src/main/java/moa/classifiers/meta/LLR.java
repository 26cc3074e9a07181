package moa.classifiers.meta;

import hedgerow.rule.RuleKind;
import org.jspecify.annotations.NullMarked;

/** Learning the learning rate, over any classifiers. */
@NullMarked
public final class LLR extends OneRuleEnsemble {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public LLR() {
    super(RuleKind.LLR);
  }
}
