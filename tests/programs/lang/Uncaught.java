//! status: 1
//! compare: stderr

/** An uncaught exception is printed with its causes, and the status is 1. */
public class Uncaught {
    static void inner() {
        throw new IllegalStateException("the cause");
    }

    static void outer() {
        try {
            inner();
        } catch (IllegalStateException e) {
            RuntimeException wrapper = new RuntimeException("d\u00e9j\u00e0 vu", e);
            wrapper.addSuppressed(new Error());
            throw wrapper;
        }
    }

    public static void main(String[] args) {
        System.out.print("no newline, and not lost");
        outer();
    }
}
