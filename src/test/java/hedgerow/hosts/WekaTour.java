package hedgerow.hosts;

import static hedgerow.hosts.Screen.act;
import static hedgerow.hosts.Screen.await;
import static hedgerow.hosts.Screen.awaitText;
import static hedgerow.hosts.Screen.click;
import static hedgerow.hosts.Screen.find;
import static hedgerow.hosts.Screen.open;
import static hedgerow.hosts.Screen.photograph;
import static hedgerow.hosts.Screen.read;
import static hedgerow.hosts.Screen.saw;

import java.awt.Component;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.event.WindowEvent;
import java.util.Arrays;
import java.util.Collections;
import javax.swing.JLabel;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.MenuSelectionManager;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.TreePath;
import weka.gui.PropertyPanel;
import weka.gui.explorer.Explorer;

/** A user's visit to Weka's Explorer, with Hedgerow installed as a package. */
final class WekaTour {
  private WekaTour() {}

  /** Takes the file to open. */
  public static void main(String[] args) {
    Screen.play(() -> visit(args[0]));
  }

  private static void visit(String file) throws Exception {
    Explorer.main(new String[] {file});
    Window main = await("the Explorer", () -> Screen.windows().findFirst().orElse(null));
    act(() -> main.setBounds(0, 0, 1280, 800));
    JTabbedPane tabs = find(main, JTabbedPane.class, pane -> pane.isEnabledAt(1));
    act(() -> tabs.setSelectedIndex(1));
    choose(main, "Hedgerow");
    PropertyPanel scheme = find(main, PropertyPanel.class);
    Window editor = open(scheme::showPropertyDialog);
    saw("tip", read(label(editor, "rule")::getToolTipText));
    JTextField rule = find(beside(editor, "rule"), JTextField.class);
    // Weka hands the scheme the text at every keystroke, so it meets unfinished specs too.
    type(rule, "ada");
    type(rule, "adahedge");
    type(find(beside(editor, "window"), JTextField.class), "300");
    type(find(beside(editor, "refit"), JTextField.class), "50");
    PropertyPanel experts = find(beside(editor, "classifiers"), PropertyPanel.class);
    Window list = open(experts::showPropertyDialog);
    for (String expert : new String[] {"Logistic", "J48", "NaiveBayesUpdateable"}) {
      choose(list, expert);
      click(list, "Add");
    }
    photograph("weka-experts");
    act(() -> list.dispatchEvent(new WindowEvent(list, WindowEvent.WINDOW_CLOSING)));
    click(editor, "OK");
    click(main, "Start");
    saw("output", awaitText(main, "Confusion Matrix"));
    Screen.button(main, "Start");
    JTextArea output = find(main, JTextArea.class, area -> area.getText().contains("Confusion"));
    act(() -> output.setCaretPosition(output.getText().indexOf("=== Classifier model")));
    photograph("weka");
  }

  private static void type(JTextField field, String text) throws Exception {
    act(
        () -> {
          field.setText(text);
          KeyEvent key = new KeyEvent(field, KeyEvent.KEY_RELEASED, 0, 0, KeyEvent.VK_A, 'a');
          for (KeyListener listener : field.getKeyListeners()) {
            listener.keyReleased(key);
          }
        });
  }

  private static JLabel label(Window sheet, String name) throws Exception {
    return find(sheet, JLabel.class, label -> name.equals(label.getText()));
  }

  /** Returns the editor that follows a property's label. */
  private static Component beside(Window sheet, String name) throws Exception {
    JLabel label = label(sheet, name);
    return read(
        () -> {
          Component[] row = label.getParent().getComponents();
          return row[Arrays.asList(row).indexOf(label) + 1];
        });
  }

  private static void choose(Window window, String name) throws Exception {
    click(window, "Choose");
    JTree tree =
        await(
            "the chooser",
            () ->
                Arrays.stream(Window.getWindows())
                    .flatMap(any -> Screen.all(any, JTree.class))
                    .findFirst()
                    .orElse(null));
    act(
        () -> {
          DefaultMutableTreeNode root = (DefaultMutableTreeNode) tree.getModel().getRoot();
          DefaultMutableTreeNode leaf =
              Collections.list(root.depthFirstEnumeration()).stream()
                  .map(DefaultMutableTreeNode.class::cast)
                  .filter(node -> name.equals(node.getUserObject()))
                  .findFirst()
                  .orElseThrow(() -> new IllegalStateException(name + " is not in the chooser"));
          tree.setSelectionPath(new TreePath(leaf.getPath()));
          MenuSelectionManager.defaultManager().clearSelectedPath();
        });
  }
}
