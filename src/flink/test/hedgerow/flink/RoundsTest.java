package hedgerow.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
  private final Rounds rounds = new Rounds();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -7                        | -7
          12.0                      | 12
          2024-01-05                | 20240105000000
          2024/1/5                  | 20240105000000
          05.01.2024                | 20240105000000
          5-JAN-2024                | 20240105000000
          5 May 2024                | 20240505000000
          January 5, 2024           | 20240105000000
          Jan 5, 2024 9:30          | 20240105093000
          2024-01-05T12:30:15.000Z  | 20240105123015
          2024-10-27 02:30:00+02:00 | 20241027003000
          2024-10-27 02:30:00+01    | 20241027013000
          """)
  void readsASpelling(String text, long round) {
    assertThat(rounds.read(text)).isEqualTo(round);
    assertThat(rounds.read(text)).isEqualTo(round);
  }

  @ParameterizedTest
  @CsvSource({
    "05/01/2024, day or its month first",
    "31/01/2024 10:00, day or its month first",
    "2024-02-30, a round is",
    "12:30, a round is",
    "2024-01-05 12:30:15.5, whole seconds",
    "1.5, a round is",
    "9999999999999999999, a round is",
    "'', a round is"
  })
  void refusesTheRest(String text, String why) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rounds.read(text))
        .withMessageContaining(why);
  }
}
