package hedgerow.mix;

import hedgerow.rule.Combiner;
import hedgerow.rule.Feedback;
import hedgerow.rule.Prior;
import hedgerow.rule.RuleKind;
import hedgerow.rule.State;
import hedgerow.rule.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Mixes forecasts that are numbers. {@link #issue} a forecast for each round, and {@link
 * #learn(Forecast, double)} from it when its truth is known, in any order. Once a round is learned
 * after the weights have moved on, there are no bounds.
 *
 * <p>A blank (NaN) forecast sleeps. A wild one is given no weight, and a round with a wild truth is
 * scored but not learned from; what that costs is added to the bound. The rule {@code auto} also
 * corrects a bias that the experts share.
 */
@SuppressWarnings("serial")
public final class PointMixer extends Mixer {
  /** The largest size of a truth. Forecasts past it are cut to it, so that all sums stay finite. */
  public static final double MAX_VALUE = 1e70;

  private final PointLoss loss;
  private final @Nullable Guard guard;
  private final @Nullable BiasCorrector corrector;
  private final Forecast latest;
  private final double[] lost;
  private final double[] shown;
  private final Round round;
  private long issued;
  private long learned;
  private long newestLearned;

  /** Starts a mixer for settings with a {@link PointLoss}. */
  public PointMixer(MixSettings settings, Prior prior) {
    this(settings, startRule(settings, prior));
  }

  PointMixer(MixSettings settings, Combiner combiner) {
    super(settings, combiner);
    if (!(settings.loss() instanceof PointLoss pointLoss)) {
      throw new IllegalArgumentException("the loss " + settings.loss().spec() + " is for classes");
    }
    loss = pointLoss;
    int experts = combiner.size();
    guard = loss.forProbabilities() ? null : new Guard(experts);
    boolean corrects =
        settings.rule().kind() == RuleKind.AUTO && !loss.forProbabilities() && !settings.sampled();
    corrector = corrects ? new BiasCorrector(loss) : null;
    latest = new Forecast(experts, corrector == null ? 0 : corrector.candidates());
    lost = new double[experts];
    shown = new double[experts];
    round = new Round(latest);
  }

  /** Says whether predictions can differ from the weighted forecasts by a bias term. */
  public boolean correctsBias() {
    return corrector != null;
  }

  /**
   * Combines the next round's forecasts. The result is overwritten by the next call; {@link
   * Forecast#copy} it if its truth will come later than that.
   */
  public Forecast issue(double[] forecasts) {
    forgetMix();
    combine(forecasts, issued + 1);
    issued++;
    return latest;
  }

  /** Forecasts an earlier round again, with what has been learned since, in place of the old. */
  Forecast reissue(double[] forecasts, Forecast old) {
    forgetMix();
    combine(forecasts, old.number);
    return latest;
  }

  /** Scores a forecast that this mixer issued, and learns from it. Give each at most once. */
  public void learn(Forecast forecast, double truth) {
    boolean probability = loss.forProbabilities();
    if (!(probability ? truth >= 0 && truth <= 1 : Math.abs(truth) <= MAX_VALUE)) {
      throw new IllegalArgumentException(
          "the truth is "
              + truth
              + "; "
              + (probability ? probabilityRule() : "its size must be at most " + MAX_VALUE));
    }
    forgetMix();
    if (Double.isNaN(forecast.prediction) || !loss.scores(truth)) {
      tally.unscored++;
      return;
    }
    double paid = enter(forecast, truth);
    if (guard != null && !guard.accept(forecast, truth)) {
      tally.setAside[lost.length]++;
      for (int k = 0; k < lost.length; k++) {
        tally.uncovered[k] += paid > lost[k] ? paid - lost[k] : 0;
      }
      return;
    }
    round.forecast = forecast;
    round.truth = truth;
    round.lossesAt(forecast.mixture, shown);
    if (forecast.learned == learned) {
      combiner.update(shown, round);
    } else {
      combiner.updateLate(shown, forecast.weights, round);
    }
    double uncorrected = paid;
    if (corrector != null) {
      corrector.learn(forecast, truth);
      uncorrected = loss.value(forecast.mixture, truth);
    }
    for (int k = 0; k < lost.length; k++) {
      if (!forecast.admitted[k]) {
        // The corrector's bound counts every round, but a blank expert's regret leaves this one
        // out.
        tally.uncovered[k] +=
            Double.isNaN(lost[k]) ? uncorrected - paid : Math.max(0, uncorrected - lost[k]);
      }
    }
    learned++;
    newestLearned = Math.max(newestLearned, forecast.number);
  }

  /** Reads a forecast of this mixer that {@link Forecast#write} wrote. */
  public Forecast readForecast(State state) {
    Forecast forecast = latest.copy();
    forecast.transfer(state);
    return forecast;
  }

  @Override
  public Ledger ledger() {
    return new Ledger(
        Ledger.Kind.NUMBERS, tally, combiner, corrector == null ? 0 : corrector.bound());
  }

  private void combine(double[] forecasts, long number) {
    if (forecasts.length != lost.length) {
      throw new IllegalArgumentException(
          "there are " + forecasts.length + " forecasts for " + lost.length + " experts");
    }
    int count = 0;
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < forecasts.length; k++) {
      double value = forecasts[k];
      if (guard == null && (value < 0 || value > 1)) {
        throw new IllegalArgumentException(
            "the forecast of expert " + (k + 1) + " is " + value + "; " + probabilityRule());
      }
      value = Math.abs(value) > MAX_VALUE ? Math.copySign(MAX_VALUE, value) : value;
      latest.values[k] = value;
      latest.admitted[k] = !Double.isNaN(value);
      if (latest.admitted[k]) {
        count++;
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    latest.number = number;
    latest.learned = learned;
    if (count == 0) {
      Arrays.fill(latest.weights, 0);
      latest.mixture = Double.NaN;
      latest.prediction = Double.NaN;
      return;
    }
    count -= guard == null ? 0 : guard.screen(latest.values, latest.admitted, low, high);
    if (count == forecasts.length) {
      combiner.weights(latest.weights);
    } else {
      combiner.weights(latest.admitted, latest.weights);
    }
    double mean = Math.max(low, Math.min(high, Vectors.dotAwake(latest.weights, latest.values)));
    latest.mixture = settings.sampled() ? latest.values[draw(latest.weights)] : mean;
    long lead = latest.number - newestLearned;
    latest.prediction =
        latest.mixture + (corrector == null ? 0 : corrector.propose(lead, latest.corrections));
  }

  /** Enters a round in the tally, leaves the experts' losses in {@link #lost} and returns ours. */
  private double enter(Forecast forecast, double truth) {
    for (int k = 0; k < lost.length; k++) {
      lost[k] = loss.value(forecast.values[k], truth);
      enterError(k, forecast.values[k] - truth);
      tally.setAside[k] += forecast.setAside(k) ? 1 : 0;
    }
    enterError(lost.length, forecast.prediction - truth);
    double paid =
        settings.sampled()
            ? Vectors.dotAwake(forecast.weights, lost)
            : loss.value(forecast.prediction, truth);
    tally.add(paid, lost);
    return paid;
  }

  private void enterError(int index, double error) {
    if (!Double.isNaN(error)) {
      tally.scores[index] += error * error;
      tally.absoluteErrors[index] += Math.abs(error);
    }
  }

  private String probabilityRule() {
    return "the " + loss.spec() + " loss needs a probability from 0 to 1";
  }

  @Override
  void mix(Advice advice) {
    combine(advice.values[0], issued + 1);
  }

  @Override
  double[] prediction() {
    return new double[] {latest.prediction};
  }

  @Override
  void score(Advice advice, double truth) {
    learn(latest, truth);
    issued++;
  }

  @Override
  void transferFields(State state) {
    issued = state.count(issued);
    learned = state.count(learned);
    newestLearned = state.count(newestLearned);
    if (guard != null) {
      guard.transfer(state);
    }
    if (corrector != null) {
      corrector.transfer(state);
    }
  }

  /** The round being learned, as the rule is shown it. */
  private final class Round implements Feedback {
    Forecast forecast;
    double truth;

    Round(Forecast forecast) {
      this.forecast = forecast;
    }

    @Override
    public void losses(double[] weights, double[] out) {
      lossesAt(Vectors.dotAwake(weights, forecast.values), out);
    }

    void lossesAt(double mixture, double[] out) {
      double slope = loss.slope(mixture, truth);
      boolean gradient = settings.gradient();
      for (int k = 0; k < out.length; k++) {
        double value = gradient ? slope * (forecast.values[k] - mixture) : lost[k];
        out[k] = forecast.admitted[k] ? value : Double.NaN;
      }
    }
  }
}
