package hedgerow.cli;

import java.awt.AWTError;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.GraphicsEnvironment;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import moa.gui.GUI;
import picocli.CommandLine.Command;

/** Starts MOA's own GUI, with the plugin on its class path. */
@Command(
    name = "gui",
    mixinStandardHelpOptions = true,
    description = "Start MOA's GUI with Hedgerow's learners and tasks.")
final class GuiCommand implements Callable<Integer> {
  @Override
  public Integer call() throws InterruptedException, InvocationTargetException {
    requireDisplay();
    GUI.main(new String[0]);
    // MOA builds its window on the event thread, and only prints what goes wrong there.
    EventQueue.invokeAndWait(() -> {});
    if (Arrays.stream(Frame.getFrames()).noneMatch(Frame::isVisible)) {
      throw new IllegalStateException("MOA's window did not open");
    }
    // Returning would end the JVM. Closing the window ends it instead.
    Thread.currentThread().join();
    return 0;
  }

  private static void requireDisplay() {
    if (GraphicsEnvironment.isHeadless()) {
      throw new IllegalStateException(
          "the GUI needs a display and a Java that is not headless; 'hedgerow run' needs neither");
    }
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment();
    } catch (AWTError e) {
      throw new IllegalStateException("the GUI cannot open the display", e);
    }
  }
}
