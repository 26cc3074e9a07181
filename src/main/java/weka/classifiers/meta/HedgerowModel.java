package weka.classifiers.meta;

import hedgerow.mix.Advice;
import hedgerow.mix.Ledger;
import hedgerow.mix.MixSettings;
import hedgerow.mix.Mixer;
import hedgerow.report.Run;
import hedgerow.report.TextSummary;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WekaException;

/** What the Weka scheme has learned: its experts, the batch experts' window, and the mixer. */
@NullMarked
final class HedgerowModel implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Batch experts are first fitted after this many rounds, unless the rhythm is quicker. */
  static final int FIRST_FIT = 8;

  /** Some schemes refuse a handful of rows. Before this round that only delays their fit. */
  private static final int PATIENCE = 100;

  private final HedgerowExpert[] experts;
  private final Mixer mixer;
  private final HedgerowRows rows;
  private final HedgerowWindow window;
  private final int rhythm;
  private final boolean anyBatch;

  /** Rows given for training, those that were rounds, and the round of the last complete fit. */
  private long given;

  private long rounds;
  private long fitted;

  /** The row that the advice is for; null once the experts have changed. */
  private transient @Nullable Instance asked;

  private transient @Nullable Advice advice;

  HedgerowModel(
      HedgerowExpert[] experts, Mixer mixer, Instances header, HedgerowWindow window, int rhythm)
      throws WekaException {
    this.experts = experts;
    this.mixer = mixer;
    this.window = window;
    this.rhythm = rhythm;
    rows = new HedgerowRows(header);
    anyBatch = Arrays.stream(experts).anyMatch(HedgerowExpert::isBatch);
    for (HedgerowExpert expert : experts) {
      if (!expert.isBatch()) {
        expert.fit(rows.table(List.of()), 0);
      }
    }
  }

  double[] predict(Instance row) throws WekaException {
    rows.checkWidth(row);
    return mixer.predict(consult(row, given + 1));
  }

  /** Scores the experts on a row, and only then lets them see its class. */
  void learn(Instance row) throws WekaException {
    double target = rows.target(row);
    given++;
    if (Double.isNaN(target) || !(row.weight() > 0)) {
      return;
    }
    try {
      mixer.learn(consult(row, given), target);
    } catch (IllegalArgumentException e) {
      throw new WekaException("row " + given + ": " + e.getMessage(), e);
    }
    asked = null;
    rounds++;
    for (HedgerowExpert expert : experts) {
      if (!expert.isBatch()) {
        expert.update(rows.labelled(row), given);
      }
    }
    if (anyBatch) {
      window.add(rows.labelled(row));
      boolean doubled = rounds >= FIRST_FIT && Long.bitCount(rounds) == 1;
      if (rounds % rhythm == 0 || (rounds < rhythm && doubled)) {
        refit(rounds < PATIENCE);
      }
    }
  }

  /** Brings every expert up to date with the rows so far. */
  void finish() throws WekaException {
    asked = null;
    if (anyBatch && fitted < rounds) {
      refit(false);
    }
    for (HedgerowExpert expert : experts) {
      expert.finish(given);
    }
  }

  private void refit(boolean patient) throws WekaException {
    List<Instance> kept = window.rows();
    boolean complete = true;
    for (HedgerowExpert expert : experts) {
      try {
        if (expert.isBatch()) {
          expert.fit(rows.table(kept), given);
        }
      } catch (WekaException e) {
        if (!patient) {
          throw e;
        }
        complete = false;
      }
    }
    fitted = complete ? rounds : fitted;
  }

  private Advice consult(Instance row, long number) throws WekaException {
    if (advice == null) {
      advice = new Advice(experts.length);
    }
    if (asked == null || !rows.same(asked, row)) {
      asked = null;
      Instance question = rows.question(row);
      advice.begin(rows.classes());
      for (int k = 0; k < experts.length; k++) {
        advice.put(k, experts[k].ask(rows.labelled(question), number));
      }
      asked = question;
    }
    return advice;
  }

  Ledger ledger() {
    return mixer.ledger();
  }

  @Override
  public String toString() {
    MixSettings settings = mixer.settings();
    List<String> names = Arrays.stream(experts).map(HedgerowExpert::name).toList();
    Run run = Run.of("", settings.loss().spec(), names, settings.rule().toString(), ledger());
    StringBuilder out = new StringBuilder(TextSummary.of(run)).append("\nExperts:\n");
    for (int k = 0; k < experts.length; k++) {
      out.append(k + 1).append(experts[k].isBatch() ? " batch       " : " updateable  ");
      out.append(experts[k].command()).append('\n');
    }
    if (anyBatch) {
      out.append("Batch experts are fitted on ").append(window);
      out.append(": as the rows double, then every ").append(rhythm).append(", and at the end.\n");
    }
    return out.toString();
  }
}
