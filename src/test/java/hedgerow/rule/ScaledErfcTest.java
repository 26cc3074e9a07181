package hedgerow.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.apache.commons.numbers.gamma.Erfcx;
import org.junit.jupiter.api.Test;

class ScaledErfcTest {
  @Test
  void equalsTheLibraryOnAndOffTheGrid() {
    for (int step = -6 * 512; step <= 14 * 512; step++) {
      for (double x : new double[] {step / 512.0, Math.nextDown(step / 512.0)}) {
        assertThat(ScaledErfc.of(x)).isCloseTo(Erfcx.value(x), withinPercentage(1e-9));
      }
    }
  }
}
