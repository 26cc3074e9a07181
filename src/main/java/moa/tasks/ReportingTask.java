package moa.tasks;

import hedgerow.report.Findings;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;

/** A task that has more to show than the result that it hands to MOA. */
@NullMarked
public interface ReportingTask {
  /** Returns what the last run found, which after a failure is what it had found until then. */
  Optional<Findings> findings();
}
