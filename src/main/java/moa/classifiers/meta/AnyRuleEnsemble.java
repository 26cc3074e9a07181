package moa.classifiers.meta;

import hedgerow.rule.Rule;
import moa.options.RuleOption;
import org.jspecify.annotations.NullMarked;

/** An ensemble whose rule is given by a spec. */
@NullMarked
public abstract class AnyRuleEnsemble extends ExpertEnsemble {
  private static final long serialVersionUID = 1L;

  AnyRuleEnsemble(boolean classes) {
    super(
        classes,
        false,
        new RuleOption(
            "rule",
            'a',
            "The rule that weighs the experts, such as auto or hedge:eta=0.1.",
            "auto",
            false));
  }

  @Override
  final Rule rule() {
    return ((RuleOption) ruleOptions().get(0)).getRules().get(0);
  }
}
