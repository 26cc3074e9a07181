package hedgerow.rule;

/**
 * Exponential weights, w ∝ q exp(-η L), under any {@link Schedule} of rates η: Hedge, follow the
 * leader, AdaHedge, FlipFlop (de Rooij, van Erven, Grünwald and Koolen, JMLR 2014) and LLR. A round
 * costs O(K).
 *
 * <p>One certificate covers every schedule. With Δ the summed mixability gap, regret to expert k is
 * at most Δ - ln q(k) / η(last), plus -ln q(leader) (1/η(before) - 1/η(after)) for each rise of the
 * rate. It needs no loss range. Schedules that are tuned for one use the widest spread seen so far
 * when it is unknown.
 */
@SuppressWarnings("serial")
final class Hedge extends Combiner {
  private final Schedule schedule;

  /** Cumulative losses less the leader's, which stay accurate however long the game. */
  private final double[] lags;

  private double range;
  private double rate;

  /** The sum of q exp(-η lag), which normalised the current weights. */
  private double mass = 1;

  private double gaps;
  private double rises;
  private double lastInverseRate;

  private Hedge(Setup setup, boolean ranged, Schedule schedule) {
    super(setup, ranged);
    this.schedule = schedule;
    lags = new double[size()];
    range = setup.hasRange() ? setup.range() : 0;
    rate = schedule.next(range);
  }

  static Hedge plain(Setup setup) {
    if (setup.rule().has(Parameter.ETA)) {
      double fixed = Exp.rate(setup.rule().number(Parameter.ETA, 0), 1);
      return new Hedge(setup, false, range -> fixed);
    }
    if (setup.rule().has(Parameter.HORIZON)) {
      double safe = Math.sqrt(8 * setup.logExperts() / setup.rule().number(Parameter.HORIZON, 0));
      return new Hedge(setup, true, range -> Exp.rate(safe, range));
    }
    return new Hedge(setup, true, new Schedule.Decreasing(setup.logExperts()));
  }

  static Hedge followTheLeader(Setup setup) {
    return new Hedge(setup, false, range -> Exp.INFINITE_RATE);
  }

  static Hedge adaHedge(Setup setup) {
    return new Hedge(setup, false, new Schedule.Adaptive(setup.logExperts()));
  }

  static Hedge flipFlop(Setup setup) {
    return new Hedge(setup, false, new Schedule.FlipFlop(setup.logExperts()));
  }

  static Hedge llr(Setup setup) {
    return new Hedge(setup, true, new LlrSchedule(setup.logExperts()));
  }

  @Override
  public double learningRate() {
    return Exp.shown(rate);
  }

  @Override
  void learn(double[] losses, double paid) {
    double inverseRate = Exp.inverse(rate);
    if (inverseRate < lastInverseRate) {
      rises += leaderCost() * (lastInverseRate - inverseRate);
    }
    lastInverseRate = inverseRate;

    for (int k = 0; k < lags.length; k++) {
      lags[k] += losses[k];
    }
    double least = Vectors.min(lags);
    double after = Exp.tilt(prior, lags, least, rate, weights);
    double mixLoss = least - Math.log(after / mass) * inverseRate;
    double gap = Math.max(0, paid - mixLoss);
    gaps += gap;
    for (int k = 0; k < lags.length; k++) {
      lags[k] = (lags[k] - least) * discount;
    }

    range = spread > range && !setup.hasRange() ? spread : range;
    schedule.observe(gap, discount);
    double next = schedule.next(range);
    mass = next == rate && discount == 1 ? after : Exp.tilt(prior, lags, 0, next, weights);
    rate = next;
    Vectors.scale(weights, 1 / mass);
  }

  /** Returns -ln q of the most trusted leader, which caps the weights' divergence from q. */
  private double leaderCost() {
    double share = 0;
    for (int k = 0; k < lags.length; k++) {
      share = lags[k] == 0 ? Math.max(share, prior[k]) : share;
    }
    return -Math.log(share);
  }

  @Override
  double weighAmong(boolean[] awake, double[] out) {
    return Exp.tiltAmong(awake, prior, lags, rate, out);
  }

  @Override
  void certify(double[] out) {
    for (int k = 0; k < out.length; k++) {
      out[k] = gaps + rises - Math.log(prior[k]) * lastInverseRate;
    }
  }

  @Override
  void transferFields(State state) {
    state.numbers(lags);
    range = state.number(range);
    rate = state.number(rate);
    mass = state.number(mass);
    gaps = state.number(gaps);
    rises = state.number(rises);
    lastInverseRate = state.number(lastInverseRate);
    schedule.transfer(state);
  }
}
