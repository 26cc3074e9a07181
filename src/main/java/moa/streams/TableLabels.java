package moa.streams;

import hedgerow.io.Table;
import hedgerow.io.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import moa.streams.TableStream.TargetType;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The labels of a CSV file's nominal columns. They are gathered in a pass of their own, because
 * learners size their arrays by the header and break when it grows.
 */
@NullMarked
final class TableLabels {
  private static final int MAX_LABELS = 10_000;
  private static final int MAX_CHARS = 10_000_000;
  private static final int MAX_IN_ALL = 500_000;
  private static final int MAX_CODES = 20;

  /** Sorted, with whole numbers by value, so that the order gives away nothing of later rows. */
  private static final Comparator<String> ORDER =
      Comparator.<String>comparingLong(
              label -> label.matches("-?[0-9]{1,18}") ? Long.parseLong(label) : Long.MAX_VALUE)
          .thenComparing(Comparator.naturalOrder());

  private final List<@Nullable Map<String, Integer>> positions = new ArrayList<>();
  private final int target;

  /** Whether the target is numbers that stand for classes. */
  private boolean coded;

  private int labels;
  private long chars;

  TableLabels(Table table, TableColumns columns, TargetType type) throws IOException {
    target = columns.target();
    boolean any = false;
    for (int c = 0; c < table.names().size(); c++) {
      boolean nominal =
          (c == target && type != TargetType.AUTO)
              ? type == TargetType.NOMINAL
              : (columns.attribute(c) >= 0 && table.kind(c) == Table.Kind.TEXT);
      positions.add(nominal ? new HashMap<>() : null);
      any |= nominal;
    }
    coded = type == TargetType.AUTO && !isNominal(target);
    SortedSet<Long> codes = new TreeSet<>();
    long rows = 0;
    while ((any || coded) && table.next()) {
      for (int c = 0; any && c < positions.size(); c++) {
        gather(table, c);
      }
      if (coded && !table.isMissing(target)) {
        double value = table.number(target);
        codes.add((long) value);
        coded = value == (double) (long) value && codes.size() <= MAX_CODES;
        rows++;
      }
    }
    coded = coded && areClasses(table, codes, rows);
    if (coded) {
      Map<String, Integer> classes = new HashMap<>();
      codes.forEach(code -> classes.put(code.toString(), 0));
      positions.set(target, classes);
    }
    for (Map<String, Integer> column : positions) {
      if (column != null) {
        int position = 0;
        for (String label : sorted(column)) {
          column.put(label, position++);
        }
      }
    }
  }

  boolean isNominal(int column) {
    return positions.get(column) != null;
  }

  /** A column's labels in order, or null if it is numeric. */
  @Nullable List<String> of(int column) {
    Map<String, Integer> known = positions.get(column);
    return known == null ? null : sorted(known);
  }

  /** The position of the current row's label among its column's, or NaN if it is missing. */
  double position(Table table, int column) {
    if (table.isMissing(column)) {
      return Double.NaN;
    }
    String label =
        coded && column == target ? Long.toString((long) table.number(column)) : table.text(column);
    Map<String, Integer> known = positions.get(column);
    Integer position = known == null ? null : known.get(label);
    if (position == null) {
      throw table.error(column, TextFile.quote(label) + " is new: the file changed while in use");
    }
    return position;
  }

  private void gather(Table table, int column) {
    Map<String, Integer> known = positions.get(column);
    if (known == null || table.isMissing(column)) {
      return;
    }
    String label = table.text(column);
    if (known.putIfAbsent(label, 0) == null) {
      chars += label.length();
      if (known.size() > MAX_LABELS || ++labels > MAX_IN_ALL || chars > MAX_CHARS) {
        throw table.error(
            column,
            "too many different texts for labels (the limits are "
                + (MAX_LABELS + " in a column, " + MAX_IN_ALL + " in all, " + MAX_CHARS)
                + " characters); leave the column out with -x");
      }
    }
  }

  /** Two values or an unbroken run are classes. A few scattered ones that recur could be either. */
  private boolean areClasses(Table table, SortedSet<Long> codes, long rows) {
    if (codes.isEmpty()) {
      return false;
    }
    if (codes.last() - codes.first() == codes.size() - 1 || (codes.size() == 2 && rows > 2)) {
      return true;
    }
    if (rows < 2L * codes.size()) {
      return false;
    }
    throw new IllegalArgumentException(
        table.path()
            + ": the target "
            + TextFile.quote(table.names().get(target))
            + (" takes only the values " + codes + ", which could be classes or amounts;")
            + " add -k nominal or -k numeric");
  }

  private static List<String> sorted(Map<String, Integer> column) {
    return column.keySet().stream().sorted(ORDER).toList();
  }
}
