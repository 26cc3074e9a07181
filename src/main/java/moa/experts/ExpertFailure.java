package moa.experts;

import org.jspecify.annotations.NullMarked;

/** An expert threw while it was predicting or training. */
@NullMarked
public final class ExpertFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ExpertFailure(int expert, String name, long row, Throwable cause) {
    super("expert " + (expert + 1) + " (" + name + ") failed at row " + row + ": " + cause, cause);
  }
}
