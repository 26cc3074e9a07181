package moa.tasks;

import java.util.concurrent.atomic.AtomicInteger;
import moa.evaluation.preview.LearningCurve;
import org.jspecify.annotations.NullMarked;

/**
 * A curve whose own headings MOA's table shows. The table reads headings anew only when {@link
 * #getTaskClass} changes, and would otherwise put one run's numbers under another's names.
 */
@NullMarked
final class HeadedCurve extends LearningCurve {
  private static final long serialVersionUID = 1L;
  private static final int MAX_DIMENSIONS = 255;
  private static final AtomicInteger RUNS = new AtomicInteger();

  private final Class<?> mark;

  HeadedCurve(String ordering, Class<?> mark) {
    super(ordering);
    this.mark = mark;
  }

  /** Returns a class that the runs before had not: an array type of one more dimension. */
  static Class<?> newMark() {
    Class<?> mark = HeadedCurve.class;
    for (int left = Math.floorMod(RUNS.getAndIncrement(), MAX_DIMENSIONS); left > 0; left--) {
      mark = mark.arrayType();
    }
    return mark;
  }

  @Override
  public Class<?> getTaskClass() {
    return mark;
  }
}
