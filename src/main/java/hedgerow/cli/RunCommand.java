package hedgerow.cli;

import hedgerow.report.HtmlReport;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import moa.tasks.TaskOutputs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** Runs one MOA task, or a file of them. */
@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    description = "Runs a task file, or one MOA task string in quotes.",
    footer = {
      "%nExamples:",
      "  hedgerow run moa-tasks/first-run.task",
      "  hedgerow run \"EvaluateRegret -a llr,adahedge -i 10000\" --out out/mine"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TASK", description = "A task file, or a task string.")
  private String task;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Folder for summary.csv, the curves and report.html (default for a file: out/NAME)."
              + " Tasks that finished there are not run again.")
  private @Nullable Path out;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Replaces the value of one of the file's variables.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--jobs", paramLabel = "N", description = "Cores to use (default: all).")
  private int cores = Runtime.getRuntime().availableProcessors();

  @Option(names = "--fresh", description = "Run finished tasks again.")
  private boolean fresh;

  @Option(names = "--list", description = "Print the task strings, one a line, and run nothing.")
  private boolean list;

  @Unmatched private List<String> stray = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    // A task string has options or is one word; a file's name may hold blanks.
    boolean isFile =
        (new File(task).exists() && !new File(task).isDirectory())
            || (!task.contains(" -") && task.matches("(?is).*(\\.task|[/\\\\].*)"));
    refuseIf(
        !stray.isEmpty(),
        "unexpected " + String.join(" ", stray) + "; give one file, or one task string in quotes");
    refuseIf(cores < 1, "--jobs must be at least 1");
    refuseIf(!isFile && !settings.isEmpty(), "--set is for the variables of a task file");
    List<TaskSpec> specs =
        isFile ? TaskFile.read(Path.of(task), settings) : List.of(TaskSpec.of(task));
    if (list) {
      specs.forEach(one -> spec.commandLine().getOut().println(one.command()));
      return 0;
    }
    String name =
        isFile
            ? new File(task).getName().replaceFirst("(?<=[^.])\\.[^.]*$", "")
            : specs.get(0).heading();
    List<Job> jobs = specs.stream().map(one -> new Job(one, specs.size() == 1)).toList();
    Path where = out == null && isFile ? Path.of("out", name) : out;
    List<String> names = new ArrayList<>(List.of(BatchReport.SUMMARY, BatchReport.REPORT));
    if (specs.stream().anyMatch(one -> one.sweep().containsKey(TaskSpec.SEED))) {
      names.add(BatchReport.INTERVALS);
    }
    jobs.forEach(job -> names.add(job.file));
    Batch batch =
        new Batch(
            jobs,
            isFile ? List.of(Path.of(task)) : List.of(),
            where == null ? List.of() : names.stream().map(where::resolve).toList());
    boolean hopeless = jobs.stream().allMatch(job -> job.failure().isPresent());
    try (OutFolder folder = where == null || hopeless ? null : new OutFolder(where)) {
      for (int i = 0; folder != null && i < names.size(); i++) {
        folder.requireFree(names.get(i));
      }
      try (RunProgress progress = new RunProgress(spec.commandLine().getErr(), task, jobs.size())) {
        batch.run(folder, fresh, cores, progress);
      }
      return publish(name, jobs, folder);
    }
  }

  private int publish(String name, List<Job> jobs, @Nullable OutFolder folder) throws IOException {
    List<String> words = new ArrayList<>(List.of("bin/hedgerow"));
    words.addAll(spec.commandLine().getParseResult().originalArgs());
    HtmlReport page = TaskOutputs.newReport(name, HtmlReport.shellCommand(words));
    PrintWriter err = spec.commandLine().getErr();
    boolean wrote = new BatchReport(folder, page, spec.commandLine().getOut()).publish(jobs);
    if (wrote && folder != null) {
      err.println("Wrote " + folder.path(BatchReport.REPORT) + ", with the CSV files beside it.");
    }
    long failed = jobs.stream().filter(job -> job.failure().isPresent()).count();
    if (failed > 0 && jobs.size() > 1) {
      err.println("hedgerow: " + failed + " of " + jobs.size() + " tasks failed");
    }
    return failed == 0 ? 0 : 1;
  }

  private void refuseIf(boolean condition, String message) {
    if (condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }
}
