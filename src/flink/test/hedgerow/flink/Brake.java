package hedgerow.flink;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;

/** Slows a stream to a crawl part of the way in, so that a test can act in the middle of it. */
final class Brake implements MapFunction<Event, Event>, CheckpointedFunction, CheckpointListener {
  /** Events let through in all attempts, and failures thrown. */
  static final AtomicInteger PASSED = new AtomicInteger();

  static final AtomicInteger FAILURES = new AtomicInteger();
  static final int FREE = 1000;

  private static final long serialVersionUID = 1L;
  private static final int AFTER_CHECKPOINT = 50;

  private final boolean fails;
  private long checkpoint = Long.MAX_VALUE;
  private int countdown = -1;

  /** If it fails, it does so once, a little after a checkpoint from mid-stream has completed. */
  Brake(boolean fails) {
    this.fails = fails;
    PASSED.set(0);
    FAILURES.set(0);
  }

  @Override
  public Event map(Event event) throws InterruptedException {
    if (countdown > 0 && --countdown == 0) {
      FAILURES.incrementAndGet();
      throw new IllegalStateException("a planned failure");
    }
    if (PASSED.incrementAndGet() > FREE && FAILURES.get() == 0) {
      Thread.sleep(countdown > 0 ? 4 : 20);
    }
    return event;
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) {
    if (PASSED.get() > FREE) {
      checkpoint = Math.min(checkpoint, context.getCheckpointId());
    }
  }

  @Override
  public void notifyCheckpointComplete(long id) {
    if (fails && id >= checkpoint && countdown < 0 && FAILURES.get() == 0) {
      countdown = AFTER_CHECKPOINT;
    }
  }

  @Override
  public void initializeState(FunctionInitializationContext context) {}
}
