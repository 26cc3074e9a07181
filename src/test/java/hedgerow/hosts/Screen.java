package hedgerow.hosts;

import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.text.JTextComponent;

/** Works a live Swing application from inside its JVM. Every step polls for what it needs. */
final class Screen {
  private static final long PATIENCE_SECONDS = 180;
  private static final long POLL_MILLIS = 40;

  /** A user's steps. */
  interface Tour {
    void run() throws Exception;
  }

  private Screen() {}

  /** Runs a tour and ends the JVM. An exception on any thread fails it. */
  static void play(Tour tour) {
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> fail(e));
    // Xvfb has no window manager to draw a dialog's frame.
    JDialog.setDefaultLookAndFeelDecorated(true);
    try {
      tour.run();
    } catch (Exception e) {
      fail(e);
    }
    System.exit(0);
  }

  private static void fail(Throwable cause) {
    cause.printStackTrace();
    try {
      photograph("failure");
    } catch (Exception e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }

  /** Tells the test what the user saw. */
  static void saw(String what, Object value) {
    System.out.println("saw " + what + ": " + String.valueOf(value).replaceAll("\\s+", " "));
  }

  /** Computes something on the event thread. */
  static <T> T read(Callable<T> reader) throws Exception {
    FutureTask<T> task = new FutureTask<>(reader);
    EventQueue.invokeLater(task);
    return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  /** Does something on the event thread that opens no dialog. */
  static void act(Runnable action) throws Exception {
    read(Executors.callable(action));
  }

  /** Polls until the probe gives something other than null or false. */
  static <T> T await(String what, Callable<T> probe) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (System.nanoTime() < deadline) {
      T found = read(probe);
      if (found != null && !found.equals(false)) {
        return found;
      }
      Thread.sleep(POLL_MILLIS);
    }
    throw new IllegalStateException("gave up waiting for " + what);
  }

  /** Returns the components of a type that are on show. Call it on the event thread. */
  static <T> Stream<T> all(Component root, Class<T> type) {
    Stream<T> below =
        root instanceof Container parent
            ? Arrays.stream(parent.getComponents()).flatMap(child -> all(child, type))
            : Stream.empty();
    boolean match = type.isInstance(root) && root.isShowing();
    return match ? Stream.concat(Stream.of(type.cast(root)), below) : below;
  }

  static <T> T find(Component root, Class<T> type, Predicate<T> test) throws Exception {
    return await(type.getName(), () -> all(root, type).filter(test).findFirst().orElse(null));
  }

  static <T> T find(Component root, Class<T> type) throws Exception {
    return find(root, type, any -> true);
  }

  /** Returns the component that a label names. */
  static Component labelled(Component root, String name) throws Exception {
    return find(root, JLabel.class, label -> name.equals(label.getText())).getLabelFor();
  }

  static AbstractButton button(Component root, String text) throws Exception {
    return find(root, AbstractButton.class, b -> text.equals(b.getText()) && b.isEnabled());
  }

  /** Clicks a button that opens no dialog. */
  static void click(Component root, String text) throws Exception {
    act(button(root, text)::doClick);
  }

  /** Clicks a button and returns the window that it opens. */
  static Window open(Component root, String text) throws Exception {
    return open(button(root, text)::doClick);
  }

  static Window open(Runnable action) throws Exception {
    List<Window> before = read(() -> windows().toList());
    EventQueue.invokeLater(action);
    return await(
        "a window", () -> windows().filter(w -> !before.contains(w)).findFirst().orElse(null));
  }

  /** Clicks OK, and waits until whoever opened the dialog has taken its result. */
  static void accept(Window dialog) throws Exception {
    EventQueue.invokeLater(button(dialog, "OK")::doClick);
    await("the dialog to close", () -> !dialog.isDisplayable());
  }

  static Stream<Window> windows() {
    // Tool tips are windows too.
    return Arrays.stream(Window.getWindows())
        .filter(window -> window.isShowing() && window.getType() != Window.Type.POPUP);
  }

  /** Returns all the text on show in fields and areas. Call it on the event thread. */
  static String text(Component root) {
    return all(root, JTextComponent.class)
        .map(JTextComponent::getText)
        .collect(Collectors.joining("\n"));
  }

  /** Waits for some words to appear, and returns all the text. */
  static String awaitText(Component root, String words) throws Exception {
    return await(words, () -> text(root).contains(words) ? text(root) : null);
  }

  static void type(Component root, String text) throws Exception {
    JTextComponent field = find(root, JTextComponent.class);
    act(() -> field.setText(text));
  }

  /** Saves the screen in the folder that the property {@code screens} names. */
  static void photograph(String name) throws Exception {
    Robot robot = new Robot();
    if (!EventQueue.isDispatchThread()) {
      robot.waitForIdle();
    }
    Rectangle screen = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
    File file = new File(System.getProperty("screens"), name + ".png");
    ImageIO.write(robot.createScreenCapture(screen), "png", file);
  }
}
