package moa.streams;

import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** One pass over a file, as MOA's instances. */
@NullMarked
interface TableSource extends Closeable {
  InstancesHeader header();

  /** Returns the next row, or null after the last. */
  @Nullable Instance next() throws IOException;

  /** Roughly the share of the file that has been read, or NaN if that is unknown. */
  double progress();
}
