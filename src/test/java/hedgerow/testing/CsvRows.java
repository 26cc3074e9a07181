package hedgerow.testing;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a CSV output strictly, without the product's own reader. */
public final class CsvRows {
  private CsvRows() {}

  /** Returns each row's cells by column name. */
  public static List<Map<String, String>> of(Path file) throws IOException {
    try (CsvReader<NamedCsvRecord> reader =
        CsvReader.builder().ignoreDifferentFieldCount(false).ofNamedCsvRecord(file)) {
      return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }

  /** Returns a cell as a number. */
  public static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }
}
