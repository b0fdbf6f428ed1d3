import java.util.Arrays;
import java.util.concurrent.Callable;

/** Prints what an action that may throw a checked exception comes to. */
public final class Attempts {
    /** An action without a result. */
    public interface Action {
        void run() throws Exception;
    }

    private Attempts() {}

    public static void show(String label, Callable<?> action) {
        Object outcome;
        try {
            outcome = action.call();
        } catch (Exception | OutOfMemoryError thrown) {
            outcome = thrown;
        }
        print(label, outcome);
    }

    public static void tryTo(String label, Action action) {
        show(label, () -> {
            action.run();
            return "done";
        });
    }

    public static void print(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }
}
