package hedgerow.flink;

import hedgerow.mix.Forecaster;
import hedgerow.rule.State;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** All that Flink keeps for one series. */
final class SeriesState {
  /** The value of {@link #timer} while none is set. */
  static final long NO_TIMER = Long.MAX_VALUE;

  private static final char KIND = 'K';

  final Forecaster forecaster;

  /** Truths that came before their forecasts. */
  final NavigableMap<Long, Double> early = new TreeMap<>();

  /** For pending rounds and early truths alike. */
  final Deadlines deadlines = new Deadlines();

  long timer = NO_TIMER;

  SeriesState(Forecaster model) {
    forecaster = model.fresh();
  }

  byte[] save() {
    return State.save(KIND, this::transfer);
  }

  static SeriesState load(Forecaster model, byte[] bytes) {
    return State.load(
        KIND,
        bytes,
        state -> {
          SeriesState series = new SeriesState(model);
          series.transfer(state);
          return series;
        });
  }

  private void transfer(State state) {
    forecaster.transfer(state);
    deadlines.transfer(state);
    timer = state.count(timer);
    int count = state.size(early.size(), Forecaster.MAX_PENDING, Double.BYTES);
    if (state.loading()) {
      for (int i = 0; i < count; i++) {
        early.put(state.count(0), state.number(0));
      }
    } else {
      for (Map.Entry<Long, Double> truth : early.entrySet()) {
        state.count(truth.getKey());
        state.number(truth.getValue());
      }
    }
  }
}
