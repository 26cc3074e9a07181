package hedgerow.cli;

import hedgerow.rule.Parameter;
import hedgerow.rule.RuleKind;
import java.io.PrintWriter;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the table of rules. docs/rules.md holds the same text, and a test keeps it so. */
@Command(
    name = "rules",
    mixinStandardHelpOptions = true,
    description = "Lists the rules and their parameters.")
@SuppressWarnings("NullAway.Init") // picocli fills the field
final class RulesCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    out.print("A rule is written name or name:key=value:key=value. Every key is optional.\n\n");
    for (RuleKind kind : RuleKind.values()) {
      String keys =
          kind.parameters().stream().map(Parameter::key).collect(Collectors.joining(", "));
      out.print(
          kind.id() + (keys.isEmpty() ? "" : " (" + keys + ")") + "\n    " + kind.help() + "\n");
    }
    out.print("\nKeys:\n\n");
    for (Parameter parameter : Parameter.values()) {
      out.print(parameter.key() + ": " + parameter.range() + "\n    " + parameter.help() + "\n");
    }
  }
}
