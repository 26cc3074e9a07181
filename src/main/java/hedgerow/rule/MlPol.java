package hedgerow.rule;


/**
 * MLpol (Gaillard, Stoltz and van Erven, COLT 2014), in the scale-free form that opera uses: w ∝ q
 * max(R, 0) / (B + V), where B is the largest squared instant regret so far, or the prior if no
 * regret is positive. A round costs O(K).
 *
 * <p>The potential Σ q max(R, 0)² / (B + V) grows by at most Σ q r² / (B + V) a round, with the
 * divisors that were played. With C the total of these, regret is at most sqrt(C (B + V) / q).
 */
@SuppressWarnings("serial")
final class MlPol extends SecondOrder {
  /** The 1 / (B + V) that the current weights were made with. */
  private final double[] rates;

  private double largest;
  private double potential;
  private boolean onPrior = true;

  MlPol(Setup setup) {
    super(setup, false);
    rates = new double[size()];
  }

  @Override
  void learn(double[] losses, double paid) {
    fade();
    double top = largest * discount;
    double growth = 0;
    for (int k = 0; k < losses.length; k++) {
      double regret = paid - losses[k];
      double square = regret * regret;
      regrets[k] += regret;
      squares[k] += square;
      growth += rates[k] * square;
      if (square > top) {
        top = square;
      }
    }
    largest = top;
    double mass = weigh();
    if (onPrior) {
      // The potential was zero, so the new and smaller rates may stand in for the old.
      growth = 0;
      for (int k = 0; k < losses.length; k++) {
        growth += rates[k] * (paid - losses[k]) * (paid - losses[k]);
      }
    }
    potential += growth;
    onPrior = mass == 0;
    if (onPrior) {
      System.arraycopy(prior, 0, weights, 0, weights.length);
    } else {
      Vectors.scale(weights, 1 / mass);
    }
  }

  private double weigh() {
    double floor = largest + Double.MIN_NORMAL;
    for (int k = 0; k < rates.length; k++) {
      rates[k] = prior[k] / (floor + squares[k]);
      weights[k] = (regrets[k] + Math.abs(regrets[k])) * rates[k];
    }
    double mass = Vectors.sum(weights);
    return mass < Double.MIN_NORMAL ? 0 : mass;
  }

  @Override
  void certify(double[] out) {
    for (int k = 0; k < out.length; k++) {
      out[k] = Math.sqrt(potential / prior[k]) * Math.sqrt(largest + squares[k]);
    }
  }

  @Override
  void transferFields(State state) {
    super.transferFields(state);
    largest = state.number(largest);
    potential = state.number(potential);
    onPrior = state.flag(onPrior);
    for (int k = 0; state.loading() && k < rates.length; k++) {
      rates[k] = prior[k] / (largest + Double.MIN_NORMAL + squares[k]);
    }
  }
}
