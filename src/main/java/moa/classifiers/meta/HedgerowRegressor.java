package moa.classifiers.meta;

import moa.classifiers.Regressor;
import org.jspecify.annotations.NullMarked;

/** Any regressors under any rule; with no options, a varied pool under {@code auto}. */
@NullMarked
public final class HedgerowRegressor extends AnyRuleEnsemble implements Regressor {
  private static final long serialVersionUID = 1L;

  /** Makes the learner with its defaults. */
  public HedgerowRegressor() {
    super(false);
  }

  @Override
  public String getPurposeString() {
    return "Combines regressors by prediction with expert advice, and reports regret beside its bound.";
  }
}
