package moa.classifiers.meta;

import hedgerow.rule.RuleKind;
import org.jspecify.annotations.NullMarked;

/** Hedge at a fixed, safely tuned or decreasing rate, over any classifiers. */
@NullMarked
public final class Hedge extends OneRuleEnsemble {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public Hedge() {
    super(RuleKind.HEDGE);
  }
}
