package hedgerow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

class FailuresTest {
  @Test
  void keepsEachCauseOnceAndDropsBareWrappers() {
    Exception root = new UncheckedIOException(new NoSuchFileException("a.csv"));
    Exception top = new Exception("Problem with option: stream", new RuntimeException(root));
    assertThat(Failures.describe(top))
        .isEqualTo("Problem with option: stream: a.csv: no such file");
  }
}
