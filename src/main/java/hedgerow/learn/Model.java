package hedgerow.learn;

import java.io.Serializable;

/**
 * A stream learner on primitive arrays, in bounded memory. An input is a number, the index of a
 * nominal value, or NaN if it is missing.
 */
public interface Model extends Serializable {
  /** Returns a vote for each class or one number, in a new array. It learns nothing. */
  double[] predict(double[] inputs);

  /** Learns from the inputs that {@link #predict} has just been given. */
  void learn(double[] inputs, double target, double weight);
}
