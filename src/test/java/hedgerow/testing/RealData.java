package hedgerow.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's data, which is not in the repository. A test skips where its file is absent. */
public final class RealData {
  private RealData() {}

  /** Returns a file under {@code HEDGEROW_DATA}, or skips the calling test. */
  public static Path file(String name) {
    Path file = Path.of(System.getenv().getOrDefault("HEDGEROW_DATA", "datasets"), name);
    if (!Files.exists(file)) {
      System.err.println("Skipped: " + name + " is not in the folder that HEDGEROW_DATA names");
    }
    assumeTrue(Files.exists(file), name + " is not in the folder that HEDGEROW_DATA names");
    return file.toAbsolutePath().normalize();
  }

  /** Returns one of opera's outputs, kept beside the data folder, or skips the calling test. */
  public static Path opera(String name) {
    return file("../reference/opera/" + name);
  }
}
