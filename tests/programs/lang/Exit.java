//! status: 42

/** System.exit from a hot loop skips finally blocks. */
public class Exit {
    public static void main(String[] args) {
        try {
            for (int i = 0; ; i++) {
                if (i == 5000) System.out.println("leaving");
                if (i > 5000) System.exit(42);
            }
        } finally {
            System.out.println("never printed");
        }
    }
}
