package hedgerow.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Named series to draw on one pair of axes. A value that is not finite leaves a gap. */
public final class Chart implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How a series is drawn. */
  public enum Style {
    LINE,
    /** A line with its points marked. */
    MARKED,
    POINTS,
    /** A dashed line in the colour of the series before it, such as the bound of a regret. */
    DASHED,
    /** A dashed line in a colour of its own. */
    LEVEL,
    /** The lower edge of a shaded interval, in the colour of the series before it. */
    LOW,
    /** The upper edge of the interval that the series before it opens. */
    HIGH,
    /** An area stacked on those before it, with which it shares its x values. */
    AREA
  }

  /** One series, whose x values rise. */
  @SuppressWarnings("ArrayRecordComponent") // copied on the way in, and never compared
  public record Series(String name, Style style, double[] x, double[] y) implements Serializable {}

  final String title;
  final String xLabel;
  final String yLabel;
  String note = "";
  boolean logX;
  boolean logY;
  private final List<Series> series = new ArrayList<>();

  /** Starts a chart with linear axes. */
  public Chart(String title, String xLabel, String yLabel) {
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
  }

  /** Sets the sentence under the title. */
  public Chart note(String text) {
    note = text;
    return this;
  }

  /** Chooses logarithmic axes, on which values of 0 or less are left out. */
  public Chart log(boolean x, boolean y) {
    logX = x;
    logY = y;
    return this;
  }

  /** Adds a series, whose x values must rise. */
  public Chart add(String name, Style style, double[] x, double[] y) {
    if (x.length != y.length) {
      throw new IllegalArgumentException(name + " has " + x.length + " x and " + y.length + " y");
    }
    series.add(new Series(name, style, x.clone(), y.clone()));
    return this;
  }

  /** Returns the series in the order in which they were added. */
  public List<Series> series() {
    return Collections.unmodifiableList(series);
  }
}
