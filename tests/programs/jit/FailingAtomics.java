//! stats default: jit.aborted_traces < 5
//! stats default: jit.interpreted_calls < 1000

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** A compare-and-set that fails while it gets hot, and succeeds only later. */
public class FailingAtomics {
    static final int FAILURES = 3000, COUNT = 4000;

    static boolean succeeds(int i) { return i >= FAILURES && i % 3 == 0; }

    public static void main(String[] args) {
        Digest digest = new Digest();
        AtomicInteger narrow = new AtomicInteger();
        for (int i = 0; i < COUNT; i++) digest.add(narrow.compareAndSet(narrow.get() + (succeeds(i) ? 0 : 1), i));
        digest.print("int " + narrow.get());

        AtomicLong wide = new AtomicLong();
        for (int i = 0; i < COUNT; i++) {
            long difference = succeeds(i) ? 0 : 1L << 32 * (i & 1);
            digest.add(wide.compareAndSet(wide.get() ^ difference, (long) i << 24));
        }
        digest.print("long " + wide.get());

        AtomicReference<int[]> reference = new AtomicReference<>(new int[1]);
        for (int i = 0; i < COUNT; i++) {
            int[] expected = succeeds(i) ? reference.get() : i % 2 == 0 ? new int[1] : null;
            digest.add(reference.compareAndSet(expected, new int[] {i}));
        }
        digest.print("reference " + reference.get()[0]);
    }
}
