package hedgerow.testing;

import hedgerow.rule.Parameter;
import hedgerow.rule.Rule;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.gamma.Erfc;

/** The rules as a textbook would loop over them, with {@code Math.exp}: a check and a yardstick. */
public final class Textbook {
  private final String name;
  private final double[] weights;
  private final double[] sums;
  private final double[] squares;
  private final int kind;
  private double eta;
  private final double alpha;
  private double gaps;
  private double largest;
  private long rounds;

  /**
   * Takes hedge (with eta or nothing), fixed-share with both keys, adahedge, mlpol, boa or squint.
   */
  public Textbook(String spec, int experts) {
    Rule rule = Rule.parse(spec);
    name = rule.kind().id();
    eta = rule.value(Parameter.ETA).map(Double::parseDouble).orElse(Double.POSITIVE_INFINITY);
    alpha = rule.value(Parameter.ALPHA).map(Double::parseDouble).orElse(0.0);
    kind =
        spec.equals("hedge")
            ? 6
            : List.of("hedge", "adahedge", "fixed-share", "mlpol", "boa", "squint").indexOf(name);
    weights = new double[experts];
    Arrays.fill(weights, 1.0 / experts);
    sums = new double[experts];
    squares = new double[experts];
  }

  /** Returns the live weights. */
  public double[] weights() {
    return weights;
  }

  /** Plays a round and returns what was paid. */
  public double update(double[] losses) {
    double paid = 0;
    for (int k = 0; k < losses.length; k++) {
      paid += weights[k] * losses[k];
    }
    switch (kind) {
      case 0 -> hedge(losses);
      case 1 -> adaHedge(losses, paid);
      case 2 -> fixedShare(losses);
      case 3 -> mlPol(losses, paid);
      case 4 -> boa(losses, paid);
      case 5 -> squint(losses, paid);
      case 6 -> {
        eta = Math.sqrt(4 * Math.log(losses.length) / (++rounds + 1));
        hedge(losses);
      }
      default -> throw new IllegalStateException("no textbook loop for " + name);
    }
    return paid;
  }

  private void hedge(double[] losses) {
    double least = Double.POSITIVE_INFINITY;
    for (int k = 0; k < losses.length; k++) {
      sums[k] += losses[k];
      least = Math.min(least, sums[k]);
    }
    for (int k = 0; k < losses.length; k++) {
      weights[k] = Math.exp(-eta * (sums[k] - least));
    }
    normalise();
  }

  private void adaHedge(double[] losses, double paid) {
    double least = Double.POSITIVE_INFINITY;
    for (double loss : losses) {
      least = Math.min(least, loss);
    }
    double mix = 0;
    for (int k = 0; k < losses.length && gaps > 0; k++) {
      mix += weights[k] * Math.exp(-eta * (losses[k] - least));
    }
    gaps += Math.max(0, paid - (gaps > 0 ? least - Math.log(mix) / eta : least));
    eta = Math.log(losses.length) / gaps;
    hedge(losses);
  }

  private void fixedShare(double[] losses) {
    for (int k = 0; k < losses.length; k++) {
      weights[k] *= Math.exp(-eta * losses[k]);
    }
    normalise();
    for (int k = 0; k < losses.length; k++) {
      weights[k] = (1 - alpha) * weights[k] + alpha / losses.length;
    }
  }

  private void mlPol(double[] losses, double paid) {
    for (int k = 0; k < losses.length; k++) {
      double regret = paid - losses[k];
      sums[k] += regret;
      squares[k] += regret * regret;
      largest = Math.max(largest, regret * regret);
    }
    boolean any = false;
    for (int k = 0; k < losses.length; k++) {
      weights[k] = Math.max(sums[k], 0) / (largest + squares[k]);
      any |= sums[k] > 0;
    }
    if (!any) {
      Arrays.fill(weights, 1);
    }
    normalise();
  }

  private void boa(double[] losses, double paid) {
    for (int k = 0; k < losses.length; k++) {
      double regret = paid - losses[k];
      squares[k] += regret * regret;
      double rate = 1 / Math.sqrt(2.2 * squares[k]);
      sums[k] += regret - rate * regret * regret;
      weights[k] = rate * Math.exp(rate * sums[k]);
    }
    normalise();
  }

  private void squint(double[] losses, double paid) {
    for (int k = 0; k < losses.length; k++) {
      double regret = paid - losses[k];
      sums[k] += regret;
      squares[k] += regret * regret;
      double root = Math.sqrt(squares[k]);
      double low = -sums[k] / (2 * root);
      weights[k] = Math.exp(low * low) * (Erfc.value(low) - Erfc.value(low + root / 2)) / root;
    }
    normalise();
  }

  private void normalise() {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    for (int k = 0; k < weights.length; k++) {
      weights[k] /= total;
    }
  }
}
