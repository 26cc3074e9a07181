package hedgerow.testing;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A plain CSV file in memory, read without Hedgerow's own reader. */
public record Cells(List<String> header, List<List<String>> rows) {
  /** Reads a file with commas and a header. */
  public static Cells of(Path file) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      List<List<String>> all = reader.stream().map(CsvRecord::getFields).toList();
      return new Cells(all.get(0), all.subList(1, all.size()));
    }
  }

  /** Returns a column's cells. */
  public List<String> texts(String name) {
    return rows.stream().map(row -> row.get(header.indexOf(name))).toList();
  }

  /** Returns a column's numbers, with NaN for an empty cell. */
  public double[] numbers(String name) {
    return texts(name).stream()
        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
        .toArray();
  }
}
