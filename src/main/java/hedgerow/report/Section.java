package hedgerow.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A titled part of a report. Every text in it stays text on the page. */
public final class Section implements Serializable {
  private static final long serialVersionUID = 1L;

  record Paragraph(String text) implements Serializable {}

  record Code(String text) implements Serializable {}

  record Captioned(String caption, Sheet sheet, String barColumn) implements Serializable {}

  final String title;
  final List<Serializable> blocks = new ArrayList<>();

  /** Starts an empty section. */
  public Section(String title) {
    this.title = title;
  }

  /** Describes a run: a summary in words, its tables and its charts. */
  public static Section of(Run run) {
    return new RunSection(run).build();
  }

  /** Returns the title. */
  public String title() {
    return title;
  }

  /** Adds a paragraph. */
  public Section paragraph(String text) {
    blocks.add(new Paragraph(text));
    return this;
  }

  /** Adds text whose blanks and line breaks matter, such as a command. */
  public Section code(String text) {
    blocks.add(new Code(text));
    return this;
  }

  /** Adds a table. */
  public Section table(String caption, Sheet sheet) {
    return table(caption, sheet, "");
  }

  /** Adds a table in which the numbers of one column are also drawn as bars. */
  public Section table(String caption, Sheet sheet, String barColumn) {
    blocks.add(new Captioned(caption, sheet, barColumn));
    return this;
  }

  /** Adds a chart. */
  public Section chart(Chart chart) {
    blocks.add(chart);
    return this;
  }

  /** Adds what another section holds. */
  public Section append(Section other) {
    blocks.addAll(other.blocks);
    return this;
  }

  /** Adds a paragraph that warns of a failure before the end. */
  public Section stopped(String reason) {
    return paragraph("THIS TASK FAILED, so any figures here stop short: " + reason);
  }

  /** Returns the charts in order. */
  public List<Chart> charts() {
    return blocks.stream().filter(Chart.class::isInstance).map(Chart.class::cast).toList();
  }
}
