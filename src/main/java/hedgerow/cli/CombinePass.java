package hedgerow.cli;

import hedgerow.cli.RowLabels.Label;
import hedgerow.io.CsvOut;
import hedgerow.io.Table;
import hedgerow.mix.Forecast;
import hedgerow.mix.Forecaster;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a table of forecasts: each row goes to its series, and the result to the CSV. */
final class CombinePass {
  /** How rows relate to those of other runs. */
  enum Mode {
    ALONE,
    RESUMABLE,
    ALL_NEW
  }

  /** Dates that fall this often in a row, before any rises, mark a file in reverse order. */
  private static final int FALLS = 4;

  private static final int ROWS_TO_JUDGE_ORDER = 200;

  private final Table table;
  private final Columns columns;
  private final Combination combination;
  private final Forecaster model;
  private final RowLabels labels;
  private final Mode mode;
  private final int truthColumn;
  private final int byColumn;
  private final double[] values;
  private final RowCounts counts = new RowCounts();
  private int tracesLeft;
  private @Nullable Series current;
  private String previousLabel = "";
  private int falls;

  CombinePass(Table table, Columns columns, Combination combination, Mode mode) {
    this.table = table;
    this.columns = columns;
    this.combination = combination;
    this.mode = mode;
    CombinePlan plan = combination.plan();
    model = plan.model();
    labels = new RowLabels(table, plan.ids());
    labels.requireStyles(plan.idStyles());
    truthColumn = table.column(plan.truth());
    byColumn = plan.by().isEmpty() ? -1 : table.column(plan.by());
    values = new double[model.experts().size()];
  }

  List<String> header() {
    return columns.header(
        model.correctsBias() ? List.of("prediction", "bias") : List.of("prediction"));
  }

  /** Keeps snapshots of the first few series, for charts. */
  void trace(int count) {
    tracesLeft = count;
    for (Series series : combination.series().values()) {
      traceIfEarly(series);
    }
  }

  /** Plays the current row and all after it. */
  RowCounts play(@Nullable CsvOut out) throws IOException {
    do {
      playRow(out);
    } while (table.next());
    if (mode == Mode.RESUMABLE) {
      try {
        combination.series().values().forEach(Series::finishFile);
      } catch (IllegalArgumentException e) {
        throw columns.refusal(e);
      }
    }
    return counts;
  }

  private void playRow(@Nullable CsvOut out) {
    columns.read(values);
    double truth = table.number(truthColumn);
    Series series = byColumn < 0 && current != null ? current : findSeries();
    if (++counts.rows <= ROWS_TO_JUDGE_ORDER && falls >= 0) {
      refuseReversed();
    }
    if (mode != Mode.ALONE) {
      labels.requireFilled();
    }
    Forecast issued;
    try {
      if (Double.isNaN(truth)) {
        counts.withoutTruth++;
      } else {
        model.requireTruth(truth);
      }
      issued =
          mode == Mode.ALONE
              ? series.take(values, truth, counts)
              : series.take(labels.read(), mode == Mode.ALL_NEW, values, truth, counts);
    } catch (IllegalArgumentException e) {
      throw columns.refusal(e);
    }
    boolean blank = issued != null && Double.isNaN(issued.prediction());
    counts.withoutForecast += blank ? 1 : 0;
    if (out != null) {
      write(out, truth, blank ? null : issued);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Series findSeries() {
    String name = byColumn < 0 ? "" : table.text(byColumn);
    if (byColumn >= 0 && name.isEmpty()) {
      throw table.error(byColumn, "the cell is blank, so the row belongs to no series");
    }
    int before = combination.series().size();
    Series series = combination.named(name);
    if (combination.series().size() > before) {
      traceIfEarly(series);
    }
    previousLabel = series == current ? previousLabel : "";
    current = series;
    return series;
  }

  private void traceIfEarly(Series series) {
    if (tracesLeft > 0) {
      tracesLeft--;
      series.startTrace();
    }
  }

  /** Such a file would have every row predicted from its future. */
  private void refuseReversed() {
    Label label = labels.read();
    int step = previousLabel.isEmpty() ? 0 : label.text().compareTo(previousLabel);
    falls = step > 0 || !label.startsWithDate() ? -1 : falls + (step < 0 ? 1 : 0);
    previousLabel = label.text();
    if (falls == FALLS) {
      throw table.error(
          "the dates run from newest to oldest; sort the rows, or give --id none to take them as"
              + " they are");
    }
  }

  private void write(CsvOut out, double truth, @Nullable Forecast issued) {
    for (int column : columns.carried()) {
      String text = table.text(column);
      if (column == truthColumn && !spells(text, truth)) {
        out.number(truth);
      } else {
        out.text(text);
      }
    }
    out.number(issued == null ? Double.NaN : issued.prediction());
    if (model.correctsBias()) {
      out.number(issued == null ? Double.NaN : issued.bias());
    }
    for (int k = 0; k < values.length; k++) {
      out.number(issued == null ? Double.NaN : issued.weight(k));
    }
    out.endRow();
  }

  /** Says whether a cell would be read as its number among our points and commas. */
  private static boolean spells(String text, double number) {
    int points = 0;
    for (int i = 0; i < text.length(); i++) {
      points += text.charAt(i) == '.' ? 1 : 0;
      if ("0123456789.-+eE".indexOf(text.charAt(i)) < 0 || points > 1) {
        return false;
      }
    }
    return !text.isEmpty() && Double.parseDouble(text) == number;
  }
}
