package moa.streams;

import com.yahoo.labs.samoa.instances.DenseInstance;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import hedgerow.io.Table;
import hedgerow.io.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import moa.streams.TableStream.TargetType;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A CSV file's rows as MOA's instances. */
@NullMarked
final class TableCsvSource implements TableSource {
  private final TableColumns columns;
  private final TableLabels labels;
  private final boolean[] dates;
  private final InstancesHeader header;
  private final Table table;

  TableCsvSource(Path path, String target, TargetType type, List<String> omitted)
      throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException(path + " is not a plain file, and a CSV stream is read twice");
    }
    try (Table first = Table.open(path)) {
      columns = new TableColumns(path, first.names(), target, omitted);
      dates = new boolean[first.names().size()];
      for (int c = 0; c < dates.length; c++) {
        dates[c] = first.kind(c) == Table.Kind.DATE;
      }
      labels = new TableLabels(first, columns, type);
    }
    header = columns.header(String.valueOf(path.getFileName()), labels::of);
    table = Table.open(path);
  }

  @Override
  public InstancesHeader header() {
    return header;
  }

  @Override
  public @Nullable Instance next() throws IOException {
    if (!table.next()) {
      return null;
    }
    double[] values = new double[columns.count()];
    for (int c = 0; c < dates.length; c++) {
      if (columns.attribute(c) >= 0) {
        values[columns.attribute(c)] = value(c);
      }
    }
    return new DenseInstance(1, values);
  }

  private double value(int column) {
    if (labels.isNominal(column)) {
      return labels.position(table, column);
    }
    boolean spelledOut = dates[column] && !table.isMissing(column) && !table.isNumber(column);
    return spelledOut ? (double) milliseconds(column) : table.number(column);
  }

  /** Only the year-first order is read, since 01/02/2024 is two different days. */
  private long milliseconds(int column) {
    String text = table.text(column);
    String iso = text.replace('/', '-').replace(' ', 'T');
    try {
      TemporalAccessor time =
          iso.indexOf('T') < 0
              ? LocalDate.parse(iso).atStartOfDay()
              : DateTimeFormatter.ISO_DATE_TIME.parseBest(
                  iso, OffsetDateTime::from, LocalDateTime::from);
      OffsetDateTime placed =
          time instanceof LocalDateTime local
              ? local.atOffset(ZoneOffset.UTC)
              : OffsetDateTime.from(time);
      return placed.toInstant().toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw table.error(
          column,
          TextFile.quote(text)
              + " is not a date such as 2024-01-31 or 2024-01-31 12:30:00;"
              + " write it so, or leave the column out with -x");
    }
  }

  @Override
  public double progress() {
    return table.progress();
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
