package hedgerow.flink;

import org.jspecify.annotations.Nullable;

/**
 * What goes into the {@link CombineOperator}: a round's forecasts, its truth, or both.
 *
 * @param round any number that rises from one forecast of the series to the next
 * @param forecasts one for each expert, with NaN for one that sleeps; null in a truth alone
 * @param truth NaN if it is not known yet
 */
@SuppressWarnings("ArrayRecordComponent")
public record Event(String series, long round, double @Nullable [] forecasts, double truth) {
  /** Makes the forecasts of a round whose truth comes later. */
  public static Event ofForecasts(String series, long round, double... forecasts) {
    return new Event(series, round, forecasts, Double.NaN);
  }

  /** Makes the truth of a round. */
  public static Event ofTruth(String series, long round, double truth) {
    return new Event(series, round, null, truth);
  }
}
