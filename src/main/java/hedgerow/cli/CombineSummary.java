package hedgerow.cli;

import hedgerow.mix.Ledger;
import hedgerow.mix.PointLoss;
import hedgerow.report.HtmlReport;
import hedgerow.report.Oracles;
import hedgerow.report.Run;
import hedgerow.report.Section;
import hedgerow.report.Sheet;
import hedgerow.report.TextSummary;
import hedgerow.report.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a combination stands, for the terminal and for the report. */
final class CombineSummary {
  /** The number of series that get charts. */
  static final int MAX_CHARTED = 8;

  private static final int MAX_LISTED = 100;
  private static final int MAX_BLENDED = 12;

  private final String title;
  private final CombinePlan plan;
  private final Map<String, Series> series;
  private final List<String> experts;
  private final boolean several;
  private final Sheet standings = new Sheet();
  private final Sheet hindsight = new Sheet();
  private final List<String> remarks = new ArrayList<>();
  private long scored;
  private long compared;
  private long unbounded;
  private long exceeded;

  CombineSummary(String title, Combination combination) {
    this.title = title;
    plan = combination.plan();
    series = combination.series();
    experts = plan.model().experts();
    several = !plan.by().isEmpty();
    series.forEach(this::enter);
    compareWithOracles();
  }

  String text() {
    StringBuilder text = new StringBuilder();
    if (several) {
      text.append(TextTable.printable(title)).append('\n').append(overview());
      text.append("\n\n").append(standings);
    } else {
      text.append(TextSummary.of(run(title, series.values().iterator().next())));
    }
    if (compared > 0) {
      text.append('\n').append(caption()).append(":\n").append(hindsight);
    }
    for (String remark : remarks) {
      text.append(TextTable.printable(remark)).append('\n');
    }
    return text.toString();
  }

  void addTo(HtmlReport report) {
    Section first =
        several
            ? report.add(new Section(title)).paragraph(overview()).table("Series", standings)
            : report.add(run(title, series.values().iterator().next()));
    if (compared > 0) {
      first.table(caption(), hindsight, "mean loss");
    }
    remarks.forEach(first::paragraph);
    series.entrySet().stream()
        .limit(several ? MAX_CHARTED : 0)
        .forEach(entry -> report.add(run(plan.by() + " " + entry.getKey(), entry.getValue())));
  }

  private Run run(String name, Series one) {
    return new Run(name, plan.loss().spec(), experts, List.of(one.trace()));
  }

  private void enter(String name, Series one) {
    Ledger ledger = one.ledger();
    scored += ledger.rounds();
    compared += one.oracles().rounds();
    unbounded += Double.isNaN(ledger.bound()) ? 1 : 0;
    exceeded += several && !ledger.holds() ? 1 : 0;
    if (standings.size() < MAX_LISTED) {
      standings
          .row()
          .put("series", name)
          .put("rounds", ledger.rounds())
          .put("RMSE", ledger.rmse())
          .put("mean loss", ledger.meanLoss())
          .put("best expert", ledger.rounds() == 0 ? "-" : experts.get(ledger.best()))
          .put("regret", ledger.regret())
          .put("bound", ledger.bound());
    }
  }

  private String overview() {
    return (scored + " rounds scored in " + series.size() + " series by " + rule())
        + (series.size() > MAX_LISTED ? "; the first " + MAX_LISTED + " are listed" : "")
        + (". Regret and bound are totals of the " + plan.loss().spec() + " loss.")
        + (exceeded > 0 ? " A BOUND WAS EXCEEDED in " + exceeded + " series." : "")
        + (exceeded == 0 && unbounded < series.size() ? " Every reported bound holds." : "")
        + (unbounded > 0 ? " No theorem gives a bound for " + unbounded + " series." : "");
  }

  private String caption() {
    return "In hindsight"
        + (several ? ", chosen for each series" : "")
        + (compared < scored ? ", over the " + compared + " rounds with no expert blank" : "");
  }

  private void compareWithOracles() {
    if (compared == 0) {
      remarks.add("There are no oracles: no scored round has a forecast from every expert.");
      return;
    }
    double combined = 0;
    double expert = 0;
    double uniform = 0;
    double convex = 0;
    double sequence = 0;
    String best = "";
    for (Series one : series.values()) {
      Oracles oracles = one.oracles();
      Oracles.Blend blend = oracles.bestBlend().orElse(null);
      combined += oracles.combined();
      expert += oracles.bestSequence(0);
      uniform += oracles.uniform();
      convex += blend == null ? Double.NaN : blend.loss();
      sequence += oracles.bestSequence(plan.switches());
      best = several ? "" : " (" + experts.get(oracles.bestExpert()) + ")";
      if (blend != null && !several) {
        remarks.add("The best fixed convex mix is " + describe(blend.weights()) + ".");
      }
    }
    compare(rule() + ", as played", combined);
    compare("best expert" + best, expert);
    compare("uniform mean", uniform);
    compare("best fixed convex mix", convex);
    compare(
        "best sequence, " + plan.switches() + (plan.switches() == 1 ? " switch" : " switches"),
        sequence);
    if (Double.isNaN(convex)) {
      remarks.add(
          "The convex mix is available only for the square and Brier losses, with up to "
              + (Oracles.MAX_CONVEX + " experts."));
    }
  }

  private void compare(String name, double total) {
    hindsight.row().put("forecaster", name);
    if (plan.loss().kind() == PointLoss.Kind.SQUARE) {
      hindsight.put("RMSE", Math.sqrt(total / compared));
    }
    hindsight.put("mean loss", total / compared);
  }

  private String describe(double[] weights) {
    List<Integer> used = new ArrayList<>();
    for (int k = 0; k < weights.length; k++) {
      if (weights[k] >= 5e-5) {
        used.add(k);
      }
    }
    used.sort((a, b) -> Double.compare(weights[b], weights[a]));
    List<String> terms = new ArrayList<>();
    for (int k : used.subList(0, Math.min(used.size(), MAX_BLENDED))) {
      terms.add(TextTable.fixed(weights[k], 4) + " " + experts.get(k));
    }
    int more = used.size() - terms.size();
    return String.join(" + ", terms) + (more > 0 ? " + " + more + " smaller terms" : "");
  }

  private String rule() {
    return plan.model().settings().rule().toString();
  }
}
