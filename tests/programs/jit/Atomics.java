//! stats default eager: jit.traces_compiled > 0
import java.util.concurrent.atomic.*;

/** Compare-and-set and its kin on fields and elements of each width, alone and contended. */
public class Atomics {
    //! ir: counted body has 1 compareandswap
    static int counted(AtomicInteger counter) {
        for (int i = 0; i < 1000; i++) counter.incrementAndGet();
        return counter.get();
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(counted(new AtomicInteger()));
        AtomicInteger narrow = new AtomicInteger();
        AtomicLong wide = new AtomicLong(0xfffff000L);
        AtomicReference<int[]> reference = new AtomicReference<>(new int[] {0});
        AtomicLongArray elements = new AtomicLongArray(4);
        Digest digest = new Digest();
        for (int i = 0; i < 1500; i++) {
            int before = narrow.get();
            digest.add(narrow.compareAndSet(i % 3 == 0 ? before : -1, i));
            digest.add(narrow.getAndAdd(2) - before);
            // Half of the expected value is right.
            digest.add(wide.compareAndSet(wide.get() ^ (i % 3 == 0 ? 1L << 32 : i % 3 - 1), wide.get() + 7));
            digest.add(elements.getAndSet(i & 3, wide.get()));
        }
        digest.print("alone");
        Thread[] threads = new Thread[3];
        for (int t = 0; t < threads.length; t++) {
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 4000; i++) {
                    narrow.incrementAndGet();
                    wide.addAndGet(0x80000001L);
                    elements.getAndAdd(i & 3, i);
                    reference.updateAndGet(old -> new int[] {old[0] + 1});
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(narrow + " " + wide + " " + elements + " " + reference.get()[0]);
    }
}
