package hedgerow.cli;

import hedgerow.io.Table;
import hedgerow.report.TextTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's columns, split into the experts and those that are carried along to the output. */
final class Columns {
  private static final int MAX_LISTED = 100;

  private final Table table;
  private final int[] experts;
  private final List<Integer> carried = new ArrayList<>();

  /**
   * Takes the named columns for experts or, without names, all that hold numbers.
   *
   * @param reserved columns with another job, such as the truth
   */
  Columns(Table table, @Nullable List<String> wanted, List<Integer> reserved) {
    this.table = table;
    boolean[] taken = new boolean[table.names().size()];
    List<Integer> chosen = wanted == null ? numeric(table, reserved) : named(table, wanted);
    experts = new int[chosen.size()];
    for (int k = 0; k < experts.length; k++) {
      int column = chosen.get(k);
      if (taken[column] || reserved.contains(column)) {
        throw new IllegalArgumentException(
            "the column '"
                + table.names().get(column)
                + (taken[column] ? "' is named twice" : "' has another job, so it is no expert"));
      }
      taken[column] = true;
      experts[k] = column;
    }
    if (experts.length == 0) {
      throw new IllegalArgumentException(
          table.path()
              + " has no column of numbers to take for an expert, among "
              + list(table.names())
              + "; name them with --experts");
    }
    for (int column = 0; column < taken.length; column++) {
      if (!taken[column]) {
        carried.add(column);
      }
    }
  }

  /** Returns the experts' names. */
  List<String> experts() {
    List<String> names = new ArrayList<>();
    for (int column : experts) {
      names.add(table.names().get(column));
    }
    return names;
  }

  /** Returns the places of the other columns. */
  List<Integer> carried() {
    return carried;
  }

  List<String> carriedNames() {
    List<String> names = new ArrayList<>();
    for (int column : carried) {
      names.add(table.names().get(column));
    }
    return names;
  }

  /** Reads the experts' cells of the current row, with NaN for a blank. */
  void read(double[] out) {
    for (int k = 0; k < experts.length; k++) {
      out[k] = table.number(experts[k]);
    }
  }

  /** Returns the output's header. A carried name gives way to one that scripts rely on. */
  List<String> header(List<String> results) {
    List<String> added = new ArrayList<>(results);
    for (String expert : experts()) {
      added.add("w_" + expert);
    }
    Set<String> ours = new HashSet<>(added);
    Set<String> used = new HashSet<>(added);
    used.addAll(carriedNames());
    List<String> header = new ArrayList<>();
    for (String name : carriedNames()) {
      String free = name;
      while (ours.contains(name) && !used.add(free)) {
        free = "input_" + free;
      }
      header.add(free);
    }
    header.addAll(added);
    return header;
  }

  /** Says which columns were taken for what. */
  String describe() {
    return "Experts: "
        + list(experts())
        + (carried.isEmpty() ? ".\n" : ". Not experts: " + list(carriedNames()) + ".\n");
  }

  /** Places a rule's refusal at the current row, with names where it counts experts. */
  IllegalArgumentException refusal(IllegalArgumentException cause) {
    List<String> names = experts();
    return table.error(
        Pattern.compile("expert (\\d+)")
            .matcher(String.valueOf(cause.getMessage()))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        "'" + names.get(Integer.parseInt(found.group(1)) - 1) + "'")));
  }

  static String list(List<String> names) {
    List<String> shown = new ArrayList<>();
    for (String name : names.subList(0, Math.min(names.size(), MAX_LISTED))) {
      shown.add(name.isEmpty() ? "(unnamed)" : TextTable.printable(name));
    }
    int more = names.size() - shown.size();
    return String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
  }

  /** Finds columns from lists with commas between names. A name may itself hold commas. */
  static List<Integer> named(Table table, List<String> lists) {
    Set<String> names = new HashSet<>(table.names());
    List<Integer> found = new ArrayList<>();
    for (String list : lists) {
      for (String name : names.contains(list) ? new String[] {list} : list.split(",", -1)) {
        if (name.isBlank()) {
          throw new IllegalArgumentException("the list of columns '" + list + "' has a blank name");
        }
        found.add(table.column(name));
      }
    }
    return found;
  }

  private static List<Integer> numeric(Table table, List<Integer> reserved) {
    List<Integer> found = new ArrayList<>();
    for (int column = 0; column < table.names().size(); column++) {
      if (!reserved.contains(column) && table.kind(column) == Table.Kind.NUMBER) {
        found.add(column);
      }
    }
    return found;
  }
}
