//! vm: -ea
//! java: -ea

/** The packer initialises a class as if assertions were off, which {@code -ea} must undo. */
public class EnabledAssertions {
    static class Checked {
        static boolean isEnabled;

        static {
            assert isEnabled = true;
        }

        static void check() {
            assert false : "checked";
        }
    }

    public static void main(String[] args) {
        Attempts.print(Checked.isEnabled);
        Faults.show("assertion", Checked::check);
    }
}
