package moa.tasks;

import com.github.javacliparser.FileOption;
import hedgerow.Failures;
import hedgerow.io.AtomicFile;
import hedgerow.report.Findings;
import hedgerow.report.HtmlReport;
import hedgerow.report.Section;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import moa.core.Globals;
import moa.options.ClassOption;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The files that each of our tasks can write, wherever it runs. */
@NullMarked
public final class TaskOutputs implements Serializable {
  private static final long serialVersionUID = 1L;

  final FileOption curves =
      new FileOption("curvesFile", 'd', "CSV file to write the curves to.", null, "csv", true);
  final FileOption report =
      new FileOption("reportFile", 'h', "HTML file to write the report to.", null, "html", true);

  private transient @Nullable Findings findings;

  TaskOutputs() {}

  /** Starts a report that names MOA's version too. */
  public static HtmlReport newReport(String title, String command) {
    try {
      // The compiler would copy the constant, and so name the MOA that we were built with.
      Object version = Globals.class.getField("versionString").get(null);
      return new HtmlReport(title, command).version("MOA", version.toString().strip());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this MOA does not state its version", e);
    }
  }

  Optional<Findings> findings() {
    return Optional.ofNullable(findings);
  }

  /** Refuses, before any work is done, outputs that cannot be written or that are inputs. */
  void begin(MainTask task) {
    findings = null;
    try {
      TaskParts parts = new TaskParts(task);
      AtomicFile.requireDistinct(parts.inputs(), parts.outputs());
      for (Path output : parts.outputs()) {
        // Closing a pipe would end its reader.
        if (!Files.exists(output) || Files.isRegularFile(output) || Files.isDirectory(output)) {
          AtomicFile.create(output).close();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void finish(MainTask task, Findings found) {
    write(task, found, found.section());
  }

  /** Writes what a failed run had found, without hiding its failure behind another. */
  void salvage(MainTask task, Findings found, RuntimeException failure) {
    Section warned = new Section(found.section().title()).stopped(Failures.describe(failure));
    try {
      write(task, found, warned.append(found.section()));
    } catch (UncheckedIOException e) {
      failure.addSuppressed(e);
    }
  }

  private void write(MainTask task, Findings found, Section section) {
    findings = found;
    try {
      if (curves.getFile() != null) {
        found.writeCurves(curves.getFile().toPath());
      }
      if (report.getFile() != null) {
        String line = ClassOption.objectToCLIString(task, MainTask.class);
        String command = HtmlReport.shellCommand(List.of("bin/hedgerow", "run", line));
        HtmlReport page = newReport(task.getTaskName(), command);
        page.add(section);
        page.write(report.getFile().toPath());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
