package hedgerow.report;

import hedgerow.mix.Ledger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A run as text: each rule with its regret beside its bound, then each expert. */
public final class TextSummary {
  /** Past this many experts, only those that the first rule is furthest behind are listed. */
  private static final int MAX_LISTED = 100;

  private TextSummary() {}

  /** Returns the summary, in lines that end with a line feed. */
  public static String of(Run run) {
    Ledger first = run.traces().get(0).last();
    StringBuilder out = new StringBuilder();
    if (!run.title().isEmpty()) {
      out.append(TextTable.printable(run.title())).append('\n');
    }
    out.append(first.rounds() + first.unscored()).append(" rounds");
    if (first.unscored() > 0) {
      out.append(", ").append(first.unscored()).append(" of them with nothing to score");
    }
    if (first.wildRounds() > 0) {
      out.append(", ").append(first.wildRounds()).append(" too wild to learn from");
    }
    out.append(". Regret and bound are totals of the ").append(run.loss()).append(" loss.\n\n");
    out.append(rules(run, first.kind())).append('\n');
    out.append("Against ").append(TextTable.printable(run.traces().get(0).label())).append(":\n");
    out.append(experts(run.experts(), first));
    if (first.experts() > MAX_LISTED) {
      out.append("and ")
          .append(first.experts() - MAX_LISTED)
          .append(" more experts, with less regret\n");
    }
    return out.append('\n').append(verdict(run)).append('\n').toString();
  }

  /** Says in a sentence whether the bounds held at every snapshot. */
  public static String verdict(Run run) {
    List<String> broken =
        labels(run, trace -> trace.points().stream().anyMatch(point -> !point.ledger().holds()));
    List<String> unbounded = labels(run, trace -> Double.isNaN(trace.last().bound()));
    if (!broken.isEmpty()) {
      return "A BOUND WAS EXCEEDED by " + String.join(", ", broken) + ".";
    }
    String held = unbounded.size() < run.traces().size() ? "Every reported bound holds. " : "";
    return (held
            + (unbounded.isEmpty()
                ? ""
                : "No theorem gives a bound for "
                    + String.join(", ", unbounded)
                    + " as played here."))
        .strip();
  }

  private static List<String> labels(Run run, Predicate<Trace> test) {
    return run.traces().stream().filter(test).map(Trace::label).toList();
  }

  private static TextTable rules(Run run, Ledger.Kind kind) {
    TextTable table =
        new TextTable().add(row("rule", quality(kind), List.of("mean loss", "regret", "bound")));
    for (Trace trace : run.traces()) {
      Ledger ledger = trace.last();
      table.add(
          row(
              trace.label(),
              quality(kind, ledger.accuracy(), ledger.rmse()),
              numbers(ledger.meanLoss(), ledger.regret(), ledger.bound())));
    }
    return table;
  }

  private static TextTable experts(List<String> names, Ledger ledger) {
    List<Integer> listed =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -ledger.regret(k)))
            .limit(MAX_LISTED)
            .sorted()
            .toList();
    boolean slept = listed.stream().anyMatch(k -> ledger.abstentions(k) > 0);
    boolean wild = listed.stream().anyMatch(k -> ledger.setAside(k) > 0);
    List<String> header =
        row("expert", quality(ledger.kind()), List.of("mean loss", "regret", "bound", "weight"));
    TextTable table =
        new TextTable().add(withCounts(header, slept, "abstained", wild, "set aside"));
    for (int k : listed) {
      List<String> row =
          row(
              names.get(k),
              quality(ledger.kind(), ledger.accuracy(k), ledger.rmse(k)),
              numbers(ledger.meanLoss(k), ledger.regret(k), ledger.bound(k)));
      row.add(TextTable.fixed(ledger.weight(k), 4));
      table.add(withCounts(row, slept, ledger.abstentions(k), wild, ledger.setAside(k)));
    }
    return table;
  }

  private static List<String> withCounts(
      List<String> row, boolean slept, Object sleeps, boolean wild, Object wilds) {
    if (slept) {
      row.add(sleeps.toString());
    }
    if (wild) {
      row.add(wilds.toString());
    }
    return row;
  }

  private static List<String> quality(Ledger.Kind kind) {
    return kind == Ledger.Kind.LOSSES
        ? List.of()
        : List.of(kind == Ledger.Kind.CLASSES ? "accuracy %" : "RMSE");
  }

  private static List<String> quality(Ledger.Kind kind, double accuracy, double rmse) {
    return kind == Ledger.Kind.LOSSES
        ? List.of()
        : List.of(
            kind == Ledger.Kind.CLASSES
                ? TextTable.fixed(100 * accuracy, 2)
                : TextTable.number(rmse));
  }

  private static List<String> numbers(double... values) {
    return Arrays.stream(values).mapToObj(TextTable::number).toList();
  }

  private static List<String> row(String name, List<String> quality, List<String> figures) {
    List<String> row = new ArrayList<>(List.of(name));
    row.addAll(quality);
    row.addAll(figures);
    return row;
  }
}
