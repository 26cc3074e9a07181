package hedgerow.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
  @Test
  void specsPrintInAFixedFormThatParsesBack() {
    Rule rule = Rule.parse(" Fixed-Share:ALPHA=0.1:eta=1e-7 ");
    assertThat(rule)
        .hasToString("fixed-share:eta=1e-7:alpha=0.1")
        .isEqualTo(Rule.parse(rule.toString()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hedg|unknown rule 'hedg'",
        "hedge:eta|expected key=value",
        "hedge:eta=NaN|eta is 'nan'",
        "hedge:eta=1d|eta is '1d'",
        "hedge:eta=0|above 0",
        "hedge:horizon=1.5|whole number",
        "pareto:horizon=1e10|1000000000",
        "hedge:eta=1:horizon=5|not both",
        "llr:eta=1|unknown key 'eta'",
        "hedge:eta=1:eta=2|twice",
        "pareto:nodes=limit|needs a horizon",
        "pareto:budgets=1//2|budgets is",
        "pareto:budget=1:discount=0.5|discount"
      })
  void aBadSpecNamesItsFault(String spec, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rule.parse(spec))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,0,1|entry 2 is 0.0",
        "1,1,-2|entry 3 is -2.0",
        "1,x,1|entry 2 is 'x'",
        "1,1|entry 3 is missing",
        "1,1,1,1|entry 4 has no expert"
      })
  void aBadPriorNamesTheEntry(String prior, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Prior.parse(prior, 3))
        .withMessageContaining(message);
  }

  @Test
  void rulesRefuseWhatTheyCannotHonour() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rule.parse("pareto:tree=balanced").start(Prior.of(2, 1)))
        .withMessageContaining("cannot honour a prior");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rule.parse("pareto:budget=1").start(Prior.uniform(2), Rule.UNKNOWN_RANGE))
        .withMessageContaining("known range");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rule.parse("llr").start(Prior.uniform(2)).update(new double[] {0, 7}))
        .withMessageContaining("expert 2 lost 7.0");
  }

  @Test
  void anySpecGivesARuleOrAClearError() {
    String[] names = RuleContractTest.specs().toArray(String[]::new);
    String[] values = {
      "0",
      "1",
      "-1",
      "1e308",
      "1e-320",
      "0.5",
      "1e9",
      "7",
      "",
      "/",
      "1/2/3",
      "0/0/1e300",
      "limit",
      "balanced",
      ":",
      "=",
      "\u0000"
    };
    Random random = new Random(11);
    int started = 0;
    for (int trial = 0; trial < 5000; trial++) {
      StringBuilder spec =
          new StringBuilder(
              random.nextInt(3) == 0 ? "pareto" : names[random.nextInt(names.length)]);
      for (int keys = random.nextInt(3); keys > 0; keys--) {
        spec.append(':')
            .append(Parameter.values()[random.nextInt(Parameter.values().length)].key())
            .append('=')
            .append(values[random.nextInt(values.length)]);
      }
      if (random.nextInt(8) == 0) {
        spec.deleteCharAt(random.nextInt(spec.length()));
      }
      Combiner combiner;
      try {
        combiner = Rule.parse(spec.toString()).start(Prior.uniform(3));
      } catch (IllegalArgumentException e) {
        assertThat(e.getMessage()).as(spec.toString()).containsAnyOf("rule", "regrets");
        continue;
      }
      for (int round = 0; round < 5; round++) {
        combiner.update(random.doubles(3).toArray());
      }
      assertThat(Vectors.sum(combiner.weights())).as(spec.toString()).isCloseTo(1, within(1e-9));
      started++;
    }
    assertThat(started).isGreaterThan(1000);
  }
}
