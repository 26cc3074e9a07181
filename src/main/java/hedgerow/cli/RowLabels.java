package hedgerow.cli;

import hedgerow.io.Table;
import java.util.ArrayList;
import java.util.List;

/** Reads the date or id that tells a row from the others, spelled so that labels sort as text. */
final class RowLabels {
  private static final String SEPARATORS = "-/.:+ TZWQM";
  private static final int MAX_DIGITS = 40;

  /** How a cell is written. */
  private static final char NUMBER = 'N';

  private static final char YEAR_FIRST = 'Y';
  private static final char YEAR_LAST = 'L';
  private static final char TEXT = 'T';

  private final Table table;
  private final int[] columns;

  /**
   * A row's label, which is empty without such columns.
   *
   * @param styles a letter for each cell, saying how it is written
   * @param sortable whether later rows should have greater labels
   */
  record Label(String text, String styles, boolean sortable) {
    boolean startsWithDate() {
      return !styles.isEmpty() && styles.charAt(0) == YEAR_FIRST;
    }
  }

  RowLabels(Table table, List<String> names) {
    this.table = table;
    columns = new int[names.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = table.column(names.get(i));
    }
  }

  /** Picks the date columns or else the named ids, among those filled in the current row. */
  static List<String> choose(Table table, List<Integer> candidates) {
    List<String> dates = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    for (int column : candidates) {
      String name = table.names().get(column);
      // What pandas and R add starts again in every file.
      if (table.isMissing(column) || name.isEmpty() || name.matches("Unnamed: .*|\\.\\.\\.1")) {
        continue;
      }
      Table.Kind kind = table.kind(column);
      if (kind == Table.Kind.DATE) {
        dates.add(name);
      } else if (kind == Table.Kind.INDEX || name.equalsIgnoreCase("id")) {
        ids.add(name);
      }
    }
    return dates.isEmpty() ? ids : dates;
  }

  /** Reads the current row's label. */
  Label read() {
    StringBuilder text = new StringBuilder();
    StringBuilder styles = new StringBuilder();
    boolean sortable = columns.length > 0;
    for (int column : columns) {
      String cell = table.text(column);
      char style = append(cell, text);
      // Of several columns, a day or an hour that comes first does not give the order.
      boolean leads = !styles.isEmpty() || columns.length == 1 || cell.length() >= 4;
      sortable &= leads && style != YEAR_LAST && (style != TEXT || !styles.isEmpty());
      styles.append(style);
      text.append(' ');
    }
    return new Label(text.toString(), styles.toString(), sortable);
  }

  /** Refuses a blank label, under which the row could not be found again. */
  void requireFilled() {
    for (int column : columns) {
      if (table.isMissing(column)) {
        throw table.error(column, "the cell is blank, but --state tells rows apart by this column");
      }
    }
  }

  /** Refuses dates that are not written as before, since no old row would be recognised. */
  void requireStyles(String saved) {
    String styles = read().styles();
    for (int i = 0; i < Math.min(saved.length(), columns.length); i++) {
      String pair = "" + saved.charAt(i) + styles.charAt(i);
      if (pair.charAt(0) != pair.charAt(1)
          && (pair.indexOf(TEXT) < 0 || pair.indexOf(YEAR_FIRST) >= 0)) {
        throw table.error(
            columns[i],
            "this is written differently than in earlier runs, so repeated rows would not be"
                + " recognised; write it as before");
      }
    }
  }

  /** Writes each run of digits behind its length, so that 2024/1/5 is 2024-01-05 00:00. */
  private static char append(String cell, StringBuilder out) {
    List<String> groups = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= cell.length(); i++) {
      char c = i < cell.length() ? cell.charAt(i) : ' ';
      if (c < '0' || c > '9') {
        if (i == 0 || SEPARATORS.indexOf(c) < 0 || i - start > MAX_DIGITS) {
          out.append(cell);
          return TEXT;
        }
        if (i > start) {
          groups.add(cell.substring(start, i));
        }
        start = i + 1;
      }
    }
    boolean decimal = groups.size() == 2 && cell.indexOf('.') > 0;
    int kept = out.length();
    for (int g = 0; g < groups.size(); g++) {
      String group = groups.get(g);
      String digits = decimal && g == 1 ? group + "0".repeat(MAX_DIGITS - group.length()) : group;
      int first = 0;
      while (first < digits.length() && digits.charAt(first) == '0') {
        first++;
      }
      out.append((char) ('A' + digits.length() - first)).append(digits, first, digits.length());
      kept = first < digits.length() ? out.length() : kept;
    }
    out.setLength(kept);
    if (groups.size() == 1 || decimal) {
      return NUMBER;
    }
    return groups.get(0).length() == 4 ? YEAR_FIRST : cell.indexOf(':') == 2 ? NUMBER : YEAR_LAST;
  }
}
