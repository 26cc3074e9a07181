package hedgerow.mix;

import java.util.AbstractList;
import java.util.Objects;

/**
 * The rounds that wait for their truths, oldest first, each with its forecast. It is a ring whose
 * slots are reused: with millions of series, forecasts that outlive a young collection would cost
 * more than combining them does.
 */
final class PendingRounds extends AbstractList<Long> {
  private long[] rounds = new long[1];
  private Forecast[] slots = new Forecast[1];
  private int head;
  private int size;

  @Override
  public int size() {
    return size;
  }

  @Override
  public Long get(int index) {
    return rounds[slot(Objects.checkIndex(index, size))];
  }

  /** Returns the forecast in a place. It is overwritten some time after its removal. */
  Forecast forecast(int index) {
    return slots[slot(index)];
  }

  /** Returns a round's place, or -1. */
  int find(long round) {
    int low = 0;
    int high = size - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      long found = rounds[slot(middle)];
      if (found == round) {
        return middle;
      } else if (found < round) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  /**
   * Returns the first free slot's forecast, to be overwritten and then perhaps {@link #keep kept}.
   */
  Forecast spare(PointMixer mixer) {
    if (size == slots.length) {
      grow();
    }
    int slot = slot(size);
    if (slots[slot] == null) {
      slots[slot] = mixer.blank();
    }
    return slots[slot];
  }

  /** Makes the spare forecast that of a round later than all that are pending. */
  void keep(long round) {
    rounds[slot(size++)] = round;
  }

  /** Removes a round by moving it to the nearer end. */
  void drop(int index) {
    int step = 2 * index < size ? -1 : 1;
    for (int i = index; i + step >= 0 && i + step < size; i += step) {
      int here = slot(i);
      int next = slot(i + step);
      Forecast freed = slots[here];
      rounds[here] = rounds[next];
      slots[here] = slots[next];
      slots[next] = freed;
    }
    size--;
    head = size == 0 ? 0 : step < 0 ? slot(1) : head;
  }

  private int slot(int index) {
    return (head + index) & (slots.length - 1);
  }

  private void grow() {
    long[] moreRounds = new long[2 * size];
    Forecast[] moreSlots = new Forecast[2 * size];
    for (int i = 0; i < size; i++) {
      moreRounds[i] = rounds[slot(i)];
      moreSlots[i] = slots[slot(i)];
    }
    rounds = moreRounds;
    slots = moreSlots;
    head = 0;
  }
}
