package hedgerow.rule;

/** A round's losses when they depend on the weights played, as a gradient does. */
@FunctionalInterface
public interface Feedback {
  /** Writes the losses that a player of these weights would be shown; NaN for a sleeping expert. */
  void losses(double[] weights, double[] out);
}
