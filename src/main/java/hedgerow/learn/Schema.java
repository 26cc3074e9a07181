package hedgerow.learn;

import java.io.Serializable;

/**
 * The shape of a stream.
 *
 * @param levels for each input, its number of nominal values, or 0 if it is numeric
 * @param classes the number of classes, or 0 for a numeric target
 */
@SuppressWarnings("ArrayRecordComponent")
public record Schema(int[] levels, int classes) implements Serializable {
  /** Returns the number of inputs. */
  public int inputs() {
    return levels.length;
  }

  /** Returns the length of a prediction. */
  public int outputs() {
    return Math.max(1, classes);
  }
}
