package hedgerow.flink;

/**
 * What comes out of the {@link CombineOperator}: once when a round is forecast, and again with its
 * truth. If the truth is at hand with the forecasts, there is only the second.
 *
 * @param prediction the forecasts times the weights, plus the bias; NaN if all experts slept
 * @param truth NaN until it has come, as are regret and bound
 * @param regret the series' total regret to its best expert so far
 * @param bound what that cannot exceed, or NaN where no theorem applies
 */
@SuppressWarnings("ArrayRecordComponent")
public record Combined(
    String series,
    long round,
    double prediction,
    double bias,
    double[] weights,
    double truth,
    double regret,
    double bound) {}
