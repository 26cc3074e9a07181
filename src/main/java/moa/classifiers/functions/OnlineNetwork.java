package moa.classifiers.functions;

import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import hedgerow.learn.Model;
import hedgerow.learn.Network;
import hedgerow.learn.Schema;
import moa.experts.ModelLearner;
import org.jspecify.annotations.NullMarked;

/** {@link Network} as a MOA learner. */
@NullMarked
public final class OnlineNetwork extends ModelLearner {
  private static final long serialVersionUID = 1L;

  public IntOption unitsOption =
      new IntOption("units", 'u', "Number of hidden units.", 32, 1, 10_000);
  public FloatOption rateOption =
      new FloatOption(
          "rate",
          'e',
          "The learning rate that the model settles at.",
          0.05,
          0,
          Double.POSITIVE_INFINITY);
  public IntOption lagsOption = lagsOption();

  @Override
  public String getPurposeString() {
    return "A small neural network, for classes or numbers.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  protected Model start(Schema schema) {
    return new Network(
        schema, unitsOption.getValue(), rate(rateOption), lagsOption.getValue(), randomSeed);
  }
}
