package hedgerow.learn;

import java.util.Arrays;

/**
 * Gradient boosting on a stream. Every so often a small tree is grown on the residuals of the
 * recent rows and takes the place of the least useful one. Between growings, each row moves the
 * values of the leaves that it reaches, so the model follows drift at once and its structure soon
 * after.
 */
public final class BoostedTrees implements Model {
  private static final long serialVersionUID = 1L;

  /** All leaves shrink by this factor whenever a tree is replaced, so stale trees make way. */
  private static final float FADE = 0.995f;

  /** An output that is this close to right is not worth a step. */
  private static final double NEGLIGIBLE = 0.01;

  private final Target target;
  private final TreeGrower grower;
  private final Tree[] trees;
  private final int[] reached;
  private final double[] row;
  private final float[] point;
  private final boolean classes;
  private final double rate;
  private final int interval;
  private int count;
  private long rows;
  private long nextGrowing = 16;

  /** Starts a model that also sees the last {@code lags} targets. */
  public BoostedTrees(
      Schema schema, int treeCount, int window, int interval, double rate, int lags, long seed) {
    target = new Target(schema, lags, true);
    grower = new TreeGrower(target.levelsWithLags(schema), schema.outputs(), window, seed);
    trees = new Tree[treeCount];
    reached = new int[treeCount];
    row = new double[schema.inputs() + lags];
    point = new float[Math.max(1, row.length)];
    classes = schema.classes() > 0;
    this.rate = rate;
    this.interval = interval;
  }

  @Override
  public double[] predict(double[] inputs) {
    target.withLags(inputs, row);
    grower.place(row, point);
    double[] scores = target.outputs;
    Arrays.fill(scores, 0);
    for (int t = 0; t < count; t++) {
      reached[t] = trees[t].leaf(point);
    }
    for (int t = 0; t < count; t++) {
      float[] values = trees[t].values;
      for (int c = 0, at = reached[t] * scores.length; c < scores.length; c++) {
        scores[c] += values[at + c];
      }
    }
    return target.predict();
  }

  @Override
  public void learn(double[] inputs, double truth, double weight) {
    target.learn(truth);
    double[] residuals = target.outputs;
    grower.add(row, point, residuals, classes, weight);
    double step = Math.min(1, rate * weight) / Math.max(8, count);
    for (int c = 0; c < residuals.length; c++) {
      float move = (float) (step * residuals[c]);
      for (int t = 0; Math.abs(residuals[c]) > NEGLIGIBLE && t < count; t++) {
        trees[t].values[reached[t] * residuals.length + c] += move;
      }
    }
    if (++rows == nextGrowing) {
      nextGrowing += Math.min(interval, 8 + rows / 6);
      grow();
    }
  }

  private void grow() {
    int place = count;
    if (count < trees.length) {
      count++;
    } else {
      double least = Double.POSITIVE_INFINITY;
      place = 0;
      for (int t = 0; t < count; t++) {
        double use = trees[t].fade(FADE);
        place = use < least ? t : place;
        least = Math.min(least, use);
      }
      grower.retire(trees[place]);
    }
    trees[place] = grower.grow();
  }
}
