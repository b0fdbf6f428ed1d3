//! vm: -Xmx2m
//! status: 1
//! stdout: tooLarge 0
//! stdout: tooLarge 0
//! stdout: false
//! stdout: Exception in thread "main" java.lang.OutOfMemoryError: Java heap space
//! stdout: 	at UncaughtOutOfMemory.main(UncaughtOutOfMemory.java:35)

import java.util.ArrayList;
import java.util.List;

/** Each error is an object of its own, and one that ends a thread is printed although the heap stays full. */
public class UncaughtOutOfMemory {
    record Link(Link next) {}

    static Object sink;
    static Link kept;

    static void tooLarge() {
        sink = new long[1 << 28];
    }

    public static void main(String[] args) {
        List<Throwable> errors = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            try (AutoCloseable job = () -> { throw new IllegalStateException("rolled back"); }) {
                tooLarge();
            } catch (Throwable error) {
                System.out.println(error.getStackTrace()[0].getMethodName() + " " + error.getSuppressed().length);
                errors.add(error);
            }
        }
        System.out.println(errors.get(0) == errors.get(1));
        System.setErr(System.out);
        while (true) kept = new Link(kept);
    }
}
