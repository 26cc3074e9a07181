package moa.gui;

import com.github.javacliparser.Option;
import com.github.javacliparser.gui.OptionEditComponent;
import java.awt.BorderLayout;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.jspecify.annotations.NullMarked;

/**
 * An option's value beside a button that edits it in a dialog, as MOA does for classes. MOA's
 * option panel is narrow and never grows, so a list would not fit there.
 */
@NullMarked
public abstract class DialogEditComponent extends JPanel implements OptionEditComponent {
  private static final long serialVersionUID = 1L;

  private final Option option;
  private final JTextField value = new JTextField();

  DialogEditComponent(Option option) {
    super(new BorderLayout());
    this.option = option;
    value.setEditable(false);
    JButton edit = new JButton("Edit");
    edit.setToolTipText(option.getPurpose());
    edit.addActionListener(
        event ->
            edit("Editing option: " + option.getName(), value.getText())
                .ifPresent(this::setEditState));
    add(value, BorderLayout.CENTER);
    add(edit, BorderLayout.EAST);
    setEditState(option.getValueAsCLIString());
  }

  /** Lets the user change a value; empty if they cancel. */
  abstract Optional<String> edit(String title, String current);

  /** Returns a value as the option would write it, or throws what the option would. */
  final String checked(String text) {
    Option trial = option.copy();
    trial.setValueViaCLIString(text);
    return trial.getValueAsCLIString();
  }

  @Override
  public final Option getEditedOption() {
    return option;
  }

  @Override
  public final void setEditState(String text) {
    value.setText(text);
    value.setCaretPosition(0);
  }

  @Override
  public final void applyState() {
    option.setValueViaCLIString(value.getText());
  }
}
