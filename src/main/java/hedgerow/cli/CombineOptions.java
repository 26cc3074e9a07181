package hedgerow.cli;

import hedgerow.io.Table;
import hedgerow.mix.Forecaster;
import hedgerow.mix.MixSettings;
import hedgerow.mix.PointLoss;
import hedgerow.report.Oracles;
import hedgerow.rule.Prior;
import hedgerow.rule.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a {@link CombinePlan}, or that must agree with a saved one. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class CombineOptions {
  private static final int SWITCHES = 5;

  @Option(
      names = "--truth",
      required = true,
      paramLabel = "COL",
      description = "The column of what happened. A blank is forecast and not learned from.")
  private String truth;

  @Option(
      names = "--experts",
      paramLabel = "A,B",
      description = "The columns of forecasts. Default: all other numbers but dates and ids.")
  private @Nullable List<String> experts;

  @Option(
      names = "--rule",
      paramLabel = "SPEC",
      description = "The rule; 'hedgerow rules' lists them. Default: auto.")
  private @Nullable String rule;

  @Option(
      names = "--loss",
      paramLabel = "NAME",
      description =
          "square (default), absolute, percentage, pinball:tau=0.9; for probabilities, brier or log.")
  private @Nullable String loss;

  @Option(
      names = "--no-gradient",
      description = "Compete with the best expert, not with the best blend.")
  private boolean noGradient;

  @Option(
      names = "--prior",
      paramLabel = "a,b,...",
      description = "A positive share for each expert. Default: equal shares.")
  private @Nullable String prior;

  @Option(
      names = "--delay",
      paramLabel = "N",
      description = "A truth is known only after N more rows of its series. Default: 0.")
  private @Nullable Integer delay;

  @Option(
      names = "--by",
      paramLabel = "COL",
      description = "Keep one combiner for each value of this column.")
  private @Nullable String by;

  @Option(
      names = "--id",
      paramLabel = "A,B",
      description = "The columns that tell rows apart, or 'none'. Default: dates, or else ids.")
  private @Nullable String ids;

  @Option(
      names = "--switches",
      paramLabel = "M",
      description = "Switches for the best sequence in hindsight. Default: " + SWITCHES + ".")
  private @Nullable Integer switches;

  /** Says whether the experts are left to be picked. */
  boolean picksExperts() {
    return experts == null;
  }

  /** Makes the plan of a first run, for a table that stands on its first row. */
  CombinePlan plan(Table table) {
    List<Integer> reserved = reserved(table, by == null ? "" : by);
    List<String> idNames = idNames(table);
    for (String name : idNames == null ? List.<String>of() : idNames) {
      reserved.add(table.column(name));
    }
    Columns columns = new Columns(table, experts, reserved);
    if (idNames == null) {
      List<Integer> candidates = new ArrayList<>(columns.carried());
      candidates.removeAll(reserved);
      idNames = RowLabels.choose(table, candidates);
    }
    List<String> names = columns.experts();
    Prior shares = Prior.parse(prior == null ? "" : prior, names.size());
    return new CombinePlan(
        new Forecaster(names, settings(Forecaster.DEFAULTS), shares),
        name(table, truth),
        by == null ? "" : name(table, by),
        idNames,
        new RowLabels(table, idNames).read().styles(),
        columns.carriedNames(),
        within("--delay", delay == null ? 0 : delay, CombinePlan.MAX_DELAY),
        within("--switches", switches == null ? SWITCHES : switches, Oracles.MAX_SWITCHES));
  }

  /** Refuses options or columns that differ from a saved plan. An option left out is as saved. */
  void requireSame(CombinePlan saved, Table table) {
    MixSettings old = saved.model().settings();
    MixSettings asked = settings(old);
    same("--rule", old.rule(), asked.rule());
    same("--loss", old.loss().spec(), asked.loss().spec());
    same("the gradient form", old.gradient() ? "on" : "off", asked.gradient() ? "on" : "off");
    same("--delay", saved.delay(), delay);
    same("--switches", saved.switches(), switches);
    same("--truth", saved.truth(), name(table, truth));
    same(
        "--by",
        saved.by().isEmpty() ? "not given" : saved.by(),
        by == null ? null : name(table, by));
    List<String> idNames = idNames(table);
    same("--id", saved.ids(), idNames);
    List<String> names = requireExperts(saved, table);
    if (prior != null) {
      Prior shares = Prior.parse(prior, names.size());
      for (int k = 0; k < names.size(); k++) {
        String name = names.get(k);
        double before = saved.model().prior().share(saved.model().experts().indexOf(name));
        same("the prior of '" + name + "'", (float) before, (float) shares.share(k));
      }
    }
  }

  /** Returns the saved experts in the order in which this run names them, or else has them. */
  private List<String> requireExperts(CombinePlan saved, Table table) {
    String[] byColumn = new String[table.names().size()];
    for (String name : saved.model().experts()) {
      try {
        byColumn[table.column(name)] = name;
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "the state's expert '" + name + "' is absent (a blank column would sleep)", e);
      }
    }
    List<Integer> taken = new ArrayList<>();
    Set<String> carried = new HashSet<>(saved.carried());
    for (int column = 0; experts == null && column < byColumn.length; column++) {
      if (byColumn[column] != null
          || (!carried.contains(table.names().get(column))
              && column != table.column(truth)
              && table.kind(column) == Table.Kind.NUMBER)) {
        taken.add(column);
      }
    }
    List<String> names = new ArrayList<>();
    for (int column : experts == null ? taken : Columns.named(table, experts)) {
      if (byColumn[column] == null) {
        throw new IllegalArgumentException(
            ("the state has no expert '" + table.names().get(column) + "'; start a new state to")
                + (" add it, or give --experts with only "
                    + Columns.list(saved.model().experts())));
      }
      names.add(byColumn[column]);
    }
    same("--experts", sorted(saved.model().experts()), sorted(names));
    return names;
  }

  /** Returns the places of the truth and of the series' names. */
  List<Integer> reserved(Table table, String byName) {
    List<Integer> reserved = new ArrayList<>(List.of(table.column(truth)));
    if (!byName.isEmpty()) {
      if (reserved.contains(table.column(byName))) {
        throw new IllegalArgumentException("--by and --truth name the same column");
      }
      reserved.add(table.column(byName));
    }
    return reserved;
  }

  private MixSettings settings(MixSettings fallback) {
    return new MixSettings(
        rule == null ? fallback.rule() : Rule.parse(rule),
        loss == null ? fallback.loss() : PointLoss.parse(loss),
        fallback.gradient() && !noGradient);
  }

  private @Nullable List<String> idNames(Table table) {
    if (ids == null) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (int column : Columns.named(table, ids.equals("none") ? List.of() : List.of(ids))) {
      names.add(table.names().get(column));
    }
    return names;
  }

  private static String name(Table table, String given) {
    return table.names().get(table.column(given));
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }

  private static int within(String option, int value, int max) {
    if (value < 0 || value > max) {
      throw new IllegalArgumentException(option + " is " + value + "; it must be from 0 to " + max);
    }
    return value;
  }

  private static void same(String what, Object saved, @Nullable Object given) {
    if (given != null && !saved.toString().equalsIgnoreCase(given.toString())) {
      throw new IllegalArgumentException(
          (what + " is " + given + ", but it was " + saved + " when the state was started;")
              + " keep to that, or start a new state");
    }
  }
}
