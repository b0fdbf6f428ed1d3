//! stats default eager: jit.traces_compiled > 0
//! stats small-cache: jit.flushes > 0

/** The cache is flushed while one thread sleeps under compiled frames and others record and run. */
public class FlushUnderThreads {
    static final Object GATE = new Object();
    static boolean asleep, open;

    static long descend(int depth, long carried, boolean sleep) throws InterruptedException {
        if (depth > 0) {
            long[] held = {carried * 3};
            double real = depth * 0.5;
            return descend(depth - 1, carried + depth, sleep) + held[0] + (long) (real * 4);
        }
        if (sleep) {
            synchronized (GATE) {
                asleep = true;
                GATE.notifyAll();
                while (!open) GATE.wait();
            }
        }
        return carried;
    }

    public static void main(String[] args) throws InterruptedException {
        long[] results = new long[4];
        Thread sleeper = new Thread(() -> {
            try {
                for (int i = 0; i < 300; i++) results[0] += descend(12, (long) i << 32, i == 280);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        sleeper.start();
        synchronized (GATE) {
            while (!asleep) GATE.wait();
        }
        Thread rival = new Thread(() -> results[1] = HotCode.run(1, 400));
        rival.start();
        results[2] = HotCode.run(2, 400);
        System.gc();
        rival.join();
        // How much two rivals compile depends on their turns. Alone, this is sure to fill the cache.
        for (int round = 0; round < 2; round++) results[3] += HotCode.run(round, 500);
        synchronized (GATE) {
            open = true;
            GATE.notifyAll();
        }
        sleeper.join();
        for (long result : results) System.out.println(result);
    }
}
