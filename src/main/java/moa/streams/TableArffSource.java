package moa.streams;

import com.yahoo.labs.samoa.instances.DenseInstance;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.SparseInstance;
import hedgerow.arff.ArffFile;
import hedgerow.io.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import moa.streams.TableStream.TargetType;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** An ARFF file's rows as MOA's instances. */
@NullMarked
final class TableArffSource implements TableSource, ArffFile.Sink {
  private final ArffFile file;
  private final TableColumns columns;
  private final InstancesHeader header;
  private double weight;
  private double[] values = {};
  private int @Nullable [] indices;
  private int stored;

  private TableArffSource(
      Path path, ArffFile file, String target, TargetType type, List<String> omitted) {
    this.file = file;
    List<ArffFile.Column> declared = file.columns();
    List<String> names = declared.stream().map(ArffFile.Column::name).toList();
    columns = new TableColumns(path, names, target, omitted);
    for (int c = 0; c < declared.size(); c++) {
      ArffFile.Column column = declared.get(c);
      TargetType actual = column.labels() == null ? TargetType.NUMERIC : TargetType.NOMINAL;
      String problem = null;
      if (column.free() && columns.attribute(c) >= 0) {
        problem = " holds strings, which MOA cannot; declare its labels, or leave it out with -x";
      } else if (c == columns.target() && type != TargetType.AUTO && type != actual) {
        problem = " is declared " + actual.word() + ", but -k asks for " + type.word();
      }
      if (problem != null) {
        throw TextFile.error(path, column.line(), TextFile.quote(column.name()) + problem);
      }
    }
    header = columns.header(file.relation(), c -> declared.get(c).labels());
  }

  static TableSource open(Path path, String target, TargetType type, List<String> omitted)
      throws IOException {
    ArffFile file;
    try {
      file = ArffFile.open(path);
    } catch (NoClassDefFoundError e) {
      throw new IOException(path + ": reading ARFF needs Weka's jar on the class path", e);
    }
    try {
      return new TableArffSource(path, file, target, type, omitted);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public InstancesHeader header() {
    return header;
  }

  @Override
  public @Nullable Instance next() throws IOException {
    if (!file.next(this)) {
      return null;
    }
    if (indices == null) {
      return new DenseInstance(weight, values);
    }
    storeTargetBefore(indices, columns.count());
    return new SparseInstance(
        weight, Arrays.copyOf(values, stored), Arrays.copyOf(indices, stored), columns.count());
  }

  @Override
  public void begin(double rowWeight, boolean sparse, int count) {
    weight = rowWeight;
    values = new double[sparse ? count + 1 : columns.count()];
    indices = sparse ? new int[count + 1] : null;
    stored = 0;
  }

  @Override
  public void accept(int column, double value) {
    int attribute = columns.attribute(column);
    if (attribute >= 0) {
      if (indices != null) {
        storeTargetBefore(indices, attribute);
        indices[stored] = attribute;
      }
      values[stored++] = value;
    }
  }

  /** MOA cannot hide or change a value that is not stored, so even a target of 0 is. */
  private void storeTargetBefore(int[] sparse, int attribute) {
    int target = header.classIndex();
    if (target < attribute && (stored == 0 || sparse[stored - 1] < target)) {
      sparse[stored++] = target;
    }
  }

  @Override
  public double progress() {
    return file.progress();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
