package moa.streams;

import com.yahoo.labs.samoa.instances.Attribute;
import com.yahoo.labs.samoa.instances.Instances;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import hedgerow.io.Table;
import hedgerow.io.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Which of a file's columns become which attributes. */
@NullMarked
final class TableColumns {
  private final List<String> names;
  private final int target;
  private final int[] attributes;
  private int count;

  /** Leaves out the omitted columns and those without a name, which hold row numbers. */
  TableColumns(Path path, List<String> names, String targetName, List<String> omitted) {
    this.names = names;
    attributes = new int[names.size()];
    for (String name : omitted) {
      attributes[Table.column(path, names, name)] = -1;
    }
    int last = -1;
    for (int c = 0; c < attributes.length; c++) {
      attributes[c] = attributes[c] < 0 || names.get(c).isEmpty() ? -1 : count++;
      last = attributes[c] < 0 ? last : c;
    }
    if (last < 0) {
      throw new IllegalArgumentException(path + " has no column that is not left out");
    }
    target = targetName.isBlank() ? last : Table.column(path, names, targetName);
    if (attributes[target] < 0) {
      throw new IllegalArgumentException(
          path + ": the target " + TextFile.quote(targetName) + " cannot be left out");
    }
  }

  /** The target's column in the file. */
  int target() {
    return target;
  }

  /** The attribute that a column becomes, or -1 if it is left out. */
  int attribute(int column) {
    return attributes[column];
  }

  int count() {
    return count;
  }

  /** Builds the header, given each column's labels, or null for a numeric column. */
  InstancesHeader header(String relation, IntFunction<@Nullable List<String>> labels) {
    List<Attribute> list = new ArrayList<>();
    for (int c = 0; c < attributes.length; c++) {
      if (attributes[c] >= 0) {
        List<String> values = labels.apply(c);
        String name = names.get(c);
        list.add(
            values == null ? new Attribute(name) : new Attribute(name, new ArrayList<>(values)));
      }
    }
    InstancesHeader header = new InstancesHeader(new Instances(relation, list, 0));
    header.setClassIndex(attributes[target]);
    return header;
  }
}
