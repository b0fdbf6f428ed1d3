//! vm: -Xmx4m
//! stats default eager: jit.flushes > 0
//! stats: gc.collections > 0

import java.lang.reflect.Array;

/** A native that compiled code has called may collect, throw, wait, or have the cache flushed. */
public class NativeCalls {
    static final int TURNS = 2000;

    static class Unit {
        int scale() { return 2; }
    }

    static class Kilo extends Unit {
        @Override int scale() { return 1000; }
    }

    static int[] make(int length) {
        return (int[]) Array.newInstance(int.class, length);
    }

    static void collectAndThrow(Digest digest) {
        int[] previous = {7};
        long wide = 1L << 35;
        String last = "";
        for (int i = 0; i < TURNS; i++) {
            int[] alias = previous;
            try {
                int[] fresh = make(i > 1500 && i % 9 == 0 ? -i : 500);
                fresh[0] = alias[0] + previous.length;
                previous = fresh;
                wide += i;
            } catch (NegativeArraySizeException e) {
                digest.add(last = e.getMessage());
                for (StackTraceElement frame : e.getStackTrace()) {
                    if (frame.getClassName().equals("NativeCalls")) digest.add(frame.getLineNumber());
                }
            }
            digest.add(alias[0] + wide);
        }
        digest.print("collect and throw " + last);
    }

    /** Loading {@code Kilo} breaks what the trace that is waiting for the native has assumed. */
    static void flush(Digest digest) throws ReflectiveOperationException {
        Unit unit = new Unit();
        double real = 0.5;
        for (int i = 0; i < TURNS; i++) {
            digest.add(unit.scale());
            Class<?> type = Class.forName(i < 1800 ? "NativeCalls$Unit" : "NativeCalls$Kilo");
            if (i == 1900) unit = (Unit) type.getDeclaredConstructor().newInstance();
            digest.add(real += unit.scale());
        }
        digest.print("flush");
    }

    /** Each thread collects, and fills a small cache, while the others are in a native. */
    static void threads() throws InterruptedException {
        long[] sums = new long[3];
        Thread[] threads = new Thread[sums.length];
        for (int t = 0; t < threads.length; t++) {
            int number = t;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < TURNS / 2; i++) {
                    long[] held = {i + number};
                    Thread.yield();
                    sums[number] += make(300).length + held[0];
                    if (i == 600 + 100 * number) sums[number] += HotCode.run(number, 100);
                }
            });
            threads[t].start();
        }
        for (int t = 0; t < threads.length; t++) {
            threads[t].join();
            System.out.println(sums[t]);
        }
    }

    public static void main(String[] args) throws Exception {
        Digest digest = new Digest();
        collectAndThrow(digest);
        flush(digest);
        threads();
    }
}
