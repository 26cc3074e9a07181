package hedgerow.report;

import hedgerow.io.CsvOut;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table of texts and numbers, rounded on a page or a terminal and exact in a CSV file. Columns
 * come into being as they are named, and a cell that was never put is empty.
 */
public final class Sheet implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<String> columns = new ArrayList<>();
  private final List<Map<String, Serializable>> rows = new ArrayList<>();

  /** Starts a sheet, with the given columns first. */
  public Sheet(String... leading) {
    columns.addAll(List.of(leading));
  }

  /** Starts a row. */
  public Sheet row() {
    rows.add(new LinkedHashMap<>());
    return this;
  }

  /** Puts a text in the current row. */
  public Sheet put(String column, String text) {
    return cell(column, text);
  }

  /** Puts a number in the current row; NaN stands for a figure that does not apply. */
  public Sheet put(String column, double number) {
    return cell(column, number);
  }

  /** Puts a count in the current row. */
  public Sheet put(String column, long count) {
    return cell(column, count);
  }

  /** Adds another sheet's rows, each with the given texts besides its own cells. */
  public Sheet append(Sheet other, Map<String, String> extra) {
    for (Map<String, Serializable> row : other.rows) {
      row();
      row.forEach(this::cell);
      extra.forEach(rows.get(rows.size() - 1)::putIfAbsent);
    }
    extra.keySet().stream().filter(name -> !columns.contains(name)).forEach(columns::add);
    return this;
  }

  private Sheet cell(String column, Serializable value) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    rows.get(rows.size() - 1).put(column, value);
    return this;
  }

  /** Returns the number of rows, not counting the header. */
  public int size() {
    return rows.size();
  }

  /** Returns the names of the columns. */
  public List<String> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** Returns a cell's number, or NaN if it holds none. */
  public double number(int row, String column) {
    return rows.get(row).get(column) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** Returns a cell as it is shown. */
  public String text(int row, String column) {
    Object cell = rows.get(row).getOrDefault(column, "");
    return cell instanceof Double number ? TextTable.number(number) : cell.toString();
  }

  boolean isText(String column) {
    return rows.stream().noneMatch(row -> row.get(column) instanceof Number);
  }

  /** Writes the sheet as CSV, atomically. */
  public void write(Path path) throws IOException {
    try (CsvOut out = CsvOut.to(path)) {
      out.texts(columns).endRow();
      for (int r = 0; r < size(); r++) {
        for (String column : columns) {
          if (rows.get(r).get(column) instanceof Double number) {
            out.number(number);
          } else {
            out.text(text(r, column));
          }
        }
        out.endRow();
      }
      out.commit();
    }
  }

  /** Returns the sheet in aligned columns. */
  @Override
  public String toString() {
    TextTable table = new TextTable().add(columns);
    for (int r = 0; r < size(); r++) {
      int row = r;
      table.add(columns.stream().map(column -> text(row, column)).toList());
    }
    return table.toString();
  }
}
