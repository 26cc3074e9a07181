package hedgerow.cli;

import hedgerow.cli.CombinePass.Mode;
import hedgerow.io.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Combines a table of forecasts, and can resume where the last run ended. */
@Command(
    name = "combine",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    description = "Combines columns of forecasts row by row, learning from each row's truth.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class CombineCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A CSV file, oldest row first.")
  private Path file;

  @Mixin private CombineOptions options;

  @Option(
      names = "--state",
      paramLabel = "F",
      description = "Resume from this file if it exists, and save to it at the end.")
  private @Nullable Path statePath;

  @Option(
      names = "--all-new",
      description = "With --state, take every row as new, even if it looks like an earlier one.")
  private boolean allNew;

  @Mixin private Outputs outputs;

  @Override
  public Integer call() throws IOException {
    outputs.requireDistinct(file, statePath);
    try (Table table = Table.open(file);
        StateFile state = statePath == null ? null : StateFile.open(statePath);
        Outputs files = outputs) {
      if (!table.next()) {
        throw new IllegalArgumentException(file + " has a header but no rows");
      }
      combine(table, state, files);
    }
    return 0;
  }

  private void combine(Table table, @Nullable StateFile state, Outputs files) throws IOException {
    Combination saved = state == null ? null : state.load();
    if (saved != null) {
      options.requireSame(saved.plan(), table);
    }
    Combination combination = saved == null ? new Combination(options.plan(table)) : saved;
    CombinePlan plan = combination.plan();
    Columns columns =
        new Columns(table, plan.model().experts(), options.reserved(table, plan.by()));
    Mode mode = state == null ? Mode.ALONE : allNew ? Mode.ALL_NEW : Mode.RESUMABLE;
    CombinePass pass = new CombinePass(table, columns, combination, mode);
    pass.trace(files.wantsReport() ? CombineSummary.MAX_CHARTED : 0);
    RowCounts counts = pass.play(files.open(pass.header()));
    if (counts.nothingNew()) {
      // Going on would replace that run's predictions with blanks.
      throw new IllegalArgumentException(
          (statePath + " has already learned the rows of " + file + "; nothing was learned again")
              + " or written. If they only look like earlier rows, give --all-new");
    }
    if (state != null) {
      state.prepare(combination);
    }
    for (Series series : combination.series().values()) {
      series.settle();
    }
    String title = saved == null ? file.toString() : file + ", after the runs in " + statePath;
    CombineSummary summary = new CombineSummary(title, combination);
    String text = summary.text();
    CommandLine command = spec.commandLine();
    files.commit(command, "Combined forecasts", summary::addTo);
    // The state goes last: a run that is killed before this can simply be repeated.
    if (state != null) {
      state.commit();
    }
    files
        .terminal(command)
        .print((options.picksExperts() ? columns.describe() : "") + counts.describe() + text);
    command.getErr().print(counts.warnings());
  }
}
