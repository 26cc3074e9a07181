package moa.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ExpertListOptionTest {
  @Test
  void splitsOnlyOutsideBrackets() {
    assertThat(ExpertListOption.split(" a,\n((b\t-x 1));c -l (d,e) "))
        .containsExactly("a", "b -x 1", "c -l (d,e)");
  }

  @Test
  void limitsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExpertListOption.split("(".repeat(100_000)))
        .withMessageContaining("40 brackets");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExpertListOption.split("a,".repeat(100_001)))
        .withMessageContaining("100000 experts");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExpertListOption.split("a".repeat(2_000_001)))
        .withMessageContaining("characters");
  }

  @Test
  void anyTextSurvivesARoundTripOrGetsAClearError() {
    Random random = new Random(1);
    int lists = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      String text =
          random
              .ints(random.nextInt(12), 0, 10)
              .mapToObj(i -> "aab() ,;-\"".substring(i, i + 1))
              .collect(Collectors.joining());
      List<String> experts;
      try {
        experts = ExpertListOption.split(text);
      } catch (IllegalArgumentException e) {
        assertThat(e).hasMessageContaining("expert");
        continue;
      }
      assertThat(ExpertListOption.split(ExpertListOption.join(experts))).isEqualTo(experts);
      lists++;
    }
    assertThat(lists).isGreaterThan(1000);
  }
}
