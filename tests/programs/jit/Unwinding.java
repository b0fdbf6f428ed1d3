//! vm: -Xmx4m
//! stats default eager: jit.traces_compiled > 0
//! stats: gc.collections > 0

import java.util.Arrays;

/** Exceptions, and their stack traces, pass over compiled frames and stop in the right one. */
public class Unwinding {
    static class Low extends RuntimeException {}

    static class High extends RuntimeException {}

    /** It is first loaded by the search for a handler. */
    static class Unthrown extends RuntimeException {}

    final Digest digest = new Digest();
    int finished;

    int fail(int turn) {
        if (turn % 3 == 0) return turn;
        throw turn % 3 == 1 ? new Low() : new High();
    }

    int plain(int depth, int turn) {
        return depth == 0 ? fail(turn) : plain(depth - 1, turn) + 1;
    }

    /** The handler needs a constant, a copy and a new object, none of which a call need store. */
    int catching(int depth, int turn) {
        long constant = 0x123456789L;
        int[] fresh = {turn, depth}, copy = fresh;
        try {
            return plain(depth, turn);
        } catch (Low e) {
            return (int) (constant >> turn % 8) + fresh[0] + copy[1];
        }
    }

    synchronized int locked(int depth, int turn) {
        try {
            return depth % 2 == 0 ? catching(depth, turn) : between(depth - 1, turn);
        } finally {
            finished++;
        }
    }

    int between(int depth, int turn) {
        return depth > 4 ? between(depth - 1, turn) - 1 : locked(depth, turn);
    }

    int late(int turn) {
        if (turn < 600) return between(turn % 9, turn);
        try {
            return between(turn % 9, turn);
        } catch (Unthrown e) {
            return -1;
        }
    }

    void note(Throwable e) {
        for (StackTraceElement frame : e.getStackTrace()) {
            if (frame.getClassName().equals("Unwinding")) digest.add(frame.getLineNumber());
        }
    }

    void run(int turns) {
        for (int turn = 0; turn < turns; turn++) {
            try {
                digest.add(late(turn) + new byte[600].length);
            } catch (High e) {
                if (turn % 50 == 2) note(e);
                digest.add(Thread.holdsLock(this));
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Unwinding alone = new Unwinding();
        alone.run(1500);
        alone.digest.print("alone " + alone.finished);

        // More frames than a stack trace holds, with a collection's watermarks among them.
        for (int turn = 0; turn < 12; turn++) {
            try {
                System.out.println(alone.catching(1500, turn));
            } catch (High e) {
                // A stack trace that did not fit in the thread's buffer must have left it clear.
                System.out.println(Arrays.hashCode(new int[100]) + " " + e.getStackTrace().length);
            }
        }

        Unwinding[] rivals = {new Unwinding(), new Unwinding(), new Unwinding()};
        Thread[] threads = new Thread[rivals.length];
        for (int t = 0; t < threads.length; t++) {
            Unwinding rival = rivals[t];
            threads[t] = new Thread(() -> rival.run(700));
            threads[t].start();
        }
        System.out.println(HotCode.run(1, 300));
        for (int t = 0; t < threads.length; t++) {
            threads[t].join();
            rivals[t].digest.print("rival " + rivals[t].finished);
        }
    }
}
