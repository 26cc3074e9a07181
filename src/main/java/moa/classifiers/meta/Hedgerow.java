package moa.classifiers.meta;

import moa.classifiers.MultiClassClassifier;
import org.jspecify.annotations.NullMarked;

/** Any classifiers under any rule; with no options, a varied pool under {@code auto}. */
@NullMarked
public final class Hedgerow extends AnyRuleEnsemble implements MultiClassClassifier {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public Hedgerow() {
    super(true);
  }

  @Override
  public String getPurposeString() {
    return "Combines classifiers by prediction with expert advice, and reports regret beside its bound.";
  }
}
