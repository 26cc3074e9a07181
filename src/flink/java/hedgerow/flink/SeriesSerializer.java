package hedgerow.flink;

import hedgerow.mix.Forecaster;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Puts a series through Hedgerow's own codec. Names and settings are written once, in the
 * serializer's snapshot, and all series share them in memory. Savepoints hold this class's name.
 */
public final class SeriesSerializer extends TypeSerializer<SeriesState> {
  private static final long serialVersionUID = 1L;

  private final byte[] savedModel;

  /** Never played, so the threads that take checkpoints can share it. */
  private final transient Forecaster model;

  SeriesSerializer(byte[] savedModel) {
    this.savedModel = savedModel;
    model = Forecaster.load(savedModel);
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public TypeSerializer<SeriesState> duplicate() {
    return this;
  }

  @Override
  public SeriesState createInstance() {
    return new SeriesState(model);
  }

  /**
   * The heap backend asks for this only if a series changes while a checkpoint is being written.
   */
  @Override
  public SeriesState copy(SeriesState from) {
    return SeriesState.load(model, from.save());
  }

  @Override
  public SeriesState copy(SeriesState from, SeriesState reuse) {
    return copy(from);
  }

  @Override
  public void copy(DataInputView source, DataOutputView target) throws IOException {
    write(read(source), target);
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public void serialize(SeriesState series, DataOutputView target) throws IOException {
    write(series.save(), target);
  }

  @Override
  public SeriesState deserialize(DataInputView source) throws IOException {
    return SeriesState.load(model, read(source));
  }

  @Override
  public SeriesState deserialize(SeriesState reuse, DataInputView source) throws IOException {
    return deserialize(source);
  }

  @Override
  public TypeSerializerSnapshot<SeriesState> snapshotConfiguration() {
    Snapshot snapshot = new Snapshot();
    snapshot.savedModel = savedModel;
    return snapshot;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SeriesSerializer that && setup().equals(that.setup());
  }

  @Override
  public int hashCode() {
    return model.experts().hashCode();
  }

  /** Flink prints this when it refuses a savepoint. */
  @Override
  public String toString() {
    return "experts " + model.experts() + " with " + model.settings();
  }

  private List<Object> setup() {
    return List.of(model.experts(), model.settings(), model.prior());
  }

  private Object readResolve() {
    return new SeriesSerializer(savedModel);
  }

  private static void write(byte[] bytes, DataOutputView target) throws IOException {
    target.writeInt(bytes.length);
    target.write(bytes);
  }

  private static byte[] read(DataInputView source) throws IOException {
    byte[] bytes = new byte[source.readInt()];
    source.readFully(bytes);
    return bytes;
  }

  /** Lets a savepoint restore only with the same experts in the same order, and settings. */
  public static final class Snapshot implements TypeSerializerSnapshot<SeriesState> {
    private byte[] savedModel = {};

    @Override
    public int getCurrentVersion() {
      return 1;
    }

    @Override
    public void writeSnapshot(DataOutputView out) throws IOException {
      write(savedModel, out);
    }

    @Override
    public void readSnapshot(int version, DataInputView in, ClassLoader loader) throws IOException {
      savedModel = read(in);
    }

    @Override
    public TypeSerializer<SeriesState> restoreSerializer() {
      return new SeriesSerializer(savedModel);
    }

    @Override
    public TypeSerializerSchemaCompatibility<SeriesState> resolveSchemaCompatibility(
        TypeSerializerSnapshot<SeriesState> old) {
      return old.restoreSerializer().equals(restoreSerializer())
          ? TypeSerializerSchemaCompatibility.compatibleAsIs()
          : TypeSerializerSchemaCompatibility.incompatible();
    }
  }
}
