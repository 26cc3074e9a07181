package hedgerow.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Columns of text for a terminal: the first aligned left and the others right. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  /** Adds a row; the first is the header. */
  public TextTable add(List<String> cells) {
    rows.add(cells.stream().map(TextTable::printable).toList());
    return this;
  }

  /** Returns text without the control characters that a terminal would act on. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text);
    for (int i = 0; i < safe.length(); i++) {
      if (Character.isISOControl(safe.charAt(i))) {
        safe.setCharAt(i, ' ');
      }
    }
    return safe.toString();
  }

  /** Returns a number to six significant digits, or a dash for NaN. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "-" : value > 0 ? "inf" : "-inf";
    }
    BigDecimal rounded = new BigDecimal(value, new MathContext(6)).stripTrailingZeros();
    double size = Math.abs(value);
    return size >= 1e10 || (size > 0 && size < 1e-4)
        ? rounded.toString().toLowerCase(Locale.ROOT)
        : rounded.toPlainString();
  }

  /** Returns a number with a fixed count of decimals, or a dash if it is not finite. */
  public static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : "-";
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int c = 0; c < row.size(); c++) {
        widths[c] = Math.max(widths[c], row.get(c).length());
      }
    }
    StringBuilder out = new StringBuilder();
    for (List<String> row : rows) {
      for (int c = 0; c < row.size(); c++) {
        String padding = " ".repeat(widths[c] - row.get(c).length());
        out.append(c == 0 ? row.get(c) + padding : "  " + padding + row.get(c));
      }
      out.append('\n');
    }
    return out.toString();
  }
}
