package weka.classifiers.meta;

import java.util.List;
import org.jspecify.annotations.NullMarked;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Capabilities.Capability;
import weka.core.Utils;

/**
 * The Weka experts that are used when none are named. Each is sound on its own and none depends on
 * the order of the rows, because a sorted file says little about which deserves the weight.
 */
@NullMarked
final class HedgerowPool {
  /** The data that the pools can handle between them. */
  static final List<Capability> HANDLES =
      List.of(
          Capability.NOMINAL_ATTRIBUTES,
          Capability.NUMERIC_ATTRIBUTES,
          Capability.DATE_ATTRIBUTES,
          Capability.MISSING_VALUES,
          Capability.NOMINAL_CLASS,
          Capability.NUMERIC_CLASS);

  private static final List<String> NOMINAL =
      List.of(
          "trees.RandomForest -I 50", "meta.RandomCommittee", "functions.Logistic -C -M 50 -R 0.1");
  private static final List<String> NUMERIC =
      List.of("trees.RandomForest -I 50", "meta.Bagging", "trees.M5P");

  private HedgerowPool() {}

  static Classifier[] of(boolean nominal) throws Exception {
    List<String> commands = nominal ? NOMINAL : NUMERIC;
    Classifier[] schemes = new Classifier[commands.size()];
    for (int k = 0; k < schemes.length; k++) {
      String[] words = Utils.splitOptions(commands.get(k));
      String name = "weka.classifiers." + words[0];
      words[0] = "";
      schemes[k] = AbstractClassifier.forName(name, words);
    }
    return schemes;
  }

  static String describe() {
    return "Nominal class: "
        + String.join(", ", NOMINAL)
        + ".\nNumeric class: "
        + String.join(", ", NUMERIC)
        + ".";
  }
}
