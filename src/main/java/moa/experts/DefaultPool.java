package moa.experts;

import java.util.List;
import org.jspecify.annotations.NullMarked;

/** The experts that are used when none are named. */
@NullMarked
public final class DefaultPool {
  private DefaultPool() {}

  /** Returns the command strings of the pool for classes or for numbers. */
  public static List<String> of(boolean classes) {
    return classes
        ? List.of("functions.NoChange", "bayes.NaiveBayes", "trees.HoeffdingTree")
        : List.of("trees.FIMTDD", "rules.functions.TargetMean", "rules.functions.Perceptron");
  }
}
