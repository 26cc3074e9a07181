package hedgerow.rule;

import java.util.Random;

/** Ways to choose losses in [0,1] that try to hurt a combiner. */
enum Adversary {
  RANDOM,
  ALTERNATING,
  /** Hits whichever experts hold more than their share of the weight. */
  ADAPTIVE,
  /** Spares one expert at a time, and changes it as soon as it is trusted. */
  FICKLE,
  /** Tiny differences first, then full ones. */
  GROWING;

  void choose(long round, double[] weights, Random random, double[] losses) {
    int lightest = 0;
    for (int k = 0; k < weights.length; k++) {
      lightest = weights[k] < weights[lightest] ? k : lightest;
    }
    for (int k = 0; k < losses.length; k++) {
      losses[k] =
          switch (this) {
            case RANDOM -> random.nextDouble() * (k == 0 ? 0.9 : 1);
            case ALTERNATING -> round == 0 ? (k == 0 ? 0.5 : 0) : (round + k + 1) % 2;
            case ADAPTIVE -> weights[k] * weights.length > 1 || (round == 0 && k == 0) ? 1 : 0;
            case FICKLE -> k == lightest ? 0 : random.nextDouble();
            case GROWING -> random.nextDouble() * Math.min(1, 1e-9 * Math.pow(1.1, (double) round));
          };
    }
  }
}
