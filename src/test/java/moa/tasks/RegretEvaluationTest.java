package moa.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;

import com.yahoo.labs.samoa.instances.Instance;
import hedgerow.testing.Moa;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import moa.classifiers.meta.ExpertEnsemble;
import moa.experts.ScriptedExpert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegretEvaluationTest {
  private static final String STREAM = "generators.LEDGeneratorDrift";

  @Test
  void eachRuleGetsWhatItsOwnLearnerWould() {
    String pool = " -l (bayes.NaiveBayes,lazy.WindowKNN,functions.NoChange)";
    Object curve = Moa.run("EvaluateRegret -i 2345 -a auto,llr,pareto -s " + STREAM + pool);
    assertThat(Moa.last(curve, "learning evaluation instances")).isEqualTo(2345);
    for (String rule : List.of("auto", "llr", "pareto")) {
      ExpertEnsemble learner = (ExpertEnsemble) Moa.learner("meta.Hedgerow -a " + rule + pool);
      double accuracy = Moa.prequential(learner, Moa.rows(STREAM, 2345));
      assertThat(Moa.last(curve, rule + " accuracy (percent)")).isCloseTo(accuracy, within(1e-9));
      assertThat(Moa.last(curve, rule + " regret")).isEqualTo(learner.ledger().regret());
      assertThat(Moa.last(curve, rule + " bound")).isEqualTo(learner.ledger().bound());
    }
    assertThat(Moa.last(curve, "classifications correct (percent)"))
        .isCloseTo(Moa.last(curve, "auto accuracy (percent)"), within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"EvaluateRegret -i 5000", "EvaluateRegretRegression -c pinball -q 0.8"})
  void threadsChangeNothingButTheTime(String task) {
    Function<Integer, String> curve =
        threads ->
            Moa.run(task + " -j " + threads).toString().replaceAll("(?m)^([^,]*),[^,]*", "$1");
    assertThat(curve.apply(3)).isEqualTo(curve.apply(1)).contains("auto bound");
  }

  @Test
  void aFailingExpertIsNamedAndTheCurveSoFarIsKept() {
    AtomicInteger rows = new AtomicInteger();
    doAnswer(call -> 1 / (1234 - rows.incrementAndGet()))
        .when(ScriptedExpert.mock())
        .trainOnInstance(any(Instance.class));
    Task task =
        Moa.build(
            Task.class, "EvaluateRegret -f 100 -l (bayes.NaiveBayes," + ScriptedExpert.NAME + ")");
    TaskMonitor monitor = new StandardTaskMonitor();
    assertThatThrownBy(() -> task.doTask(monitor, null))
        .hasMessageContainingAll("expert 2", "row 1234");
    assertThat(Moa.last(monitor.getLatestResultPreview(), "learning evaluation instances"))
        .isEqualTo(1233);
  }
}
