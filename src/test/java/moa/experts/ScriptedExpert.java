package moa.experts;

import com.yahoo.labs.samoa.instances.Instance;
import moa.classifiers.AbstractClassifier;
import moa.classifiers.Classifier;
import moa.classifiers.MultiClassClassifier;
import moa.core.Measurement;
import org.mockito.Mockito;

/** An expert that hands every call to a mock, since a pool builds its experts from their names. */
public final class ScriptedExpert extends AbstractClassifier implements MultiClassClassifier {
  /** The name by which a list of experts finds this class. */
  public static final String NAME = ScriptedExpert.class.getName();

  private static final long serialVersionUID = 1L;
  private static Classifier script = Mockito.mock(Classifier.class);

  /** Puts a fresh mock behind every such expert, and returns it. */
  public static Classifier mock() {
    script = Mockito.mock(Classifier.class);
    return script;
  }

  @Override
  public double[] getVotesForInstance(Instance row) {
    return script.getVotesForInstance(row);
  }

  @Override
  public void trainOnInstanceImpl(Instance row) {
    script.trainOnInstance(row);
  }

  @Override
  public void resetLearningImpl() {}

  @Override
  protected Measurement[] getModelMeasurementsImpl() {
    return new Measurement[0];
  }

  @Override
  public void getModelDescription(StringBuilder out, int indent) {}

  @Override
  public boolean isRandomizable() {
    return false;
  }
}
