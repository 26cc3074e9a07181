package hedgerow.cli;

import hedgerow.mix.Forecaster;

/** What became of the rows of one file. */
final class RowCounts {
  long rows;
  long withoutTruth;
  long withoutForecast;

  /** Rows that no earlier run has taken. */
  long added;

  /** Pending rows whose truth came, and those of them whose forecasts had changed meanwhile. */
  long arrived;

  long altered;

  /** Pending rows that came with other forecasts and still no truth. */
  long revised;

  /** Rows that were already learned. */
  long skipped;

  long givenUp;

  /** Says whether the file held learned rows and nothing that the state lacks. */
  boolean nothingNew() {
    return skipped > 0 && added + arrived + revised == 0;
  }

  /** Returns a line for each count that is not zero. */
  String describe() {
    return line(withoutTruth, "without a truth, and so not learned from")
        + line(withoutForecast, "with every expert blank, and so no prediction")
        + line(arrived, "that waited for a truth, and now have it")
        + line(revised, "that still wait, and have new forecasts");
  }

  /** Returns lines on what was passed over, which users must not miss. */
  String warnings() {
    return line(skipped, "already taken by an earlier run, and not learned again")
        + line(altered, "whose forecasts changed after issue, scored as they were issued")
        + line(givenUp, "given up, as at most " + Forecaster.MAX_PENDING + " can wait for truths");
  }

  private static String line(long count, String what) {
    return count == 0 ? "" : "Rows " + what + ": " + count + "\n";
  }
}
