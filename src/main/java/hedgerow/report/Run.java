package hedgerow.report;

import hedgerow.mix.Ledger;
import java.util.List;

/**
 * Some rules played over the same experts: what summaries, CSV files and reports are made from.
 *
 * @param title what was played on, such as a stream or a file
 * @param loss the name of the loss that regret and bounds are for
 * @param experts the experts' names, in the ledgers' order
 * @param traces one for each rule, each with at least one snapshot
 */
public record Run(String title, String loss, List<String> experts, List<Trace> traces) {
  /** Copies the lists. */
  public Run {
    experts = List.copyOf(experts);
    traces = List.copyOf(traces);
  }

  /** Makes a run of one rule with no history. */
  public static Run of(
      String title, String loss, List<String> experts, String rule, Ledger ledger) {
    Trace trace = new Trace(rule);
    trace.add(ledger.rounds() + ledger.unscored(), ledger);
    return new Run(title, loss, experts, List.of(trace));
  }
}
