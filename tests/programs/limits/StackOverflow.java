//! vm: -Xss256k

/** Running out of stack is survivable, again and again, and releases locks on the way out. */
public class StackOverflow {
    interface Step { long take(Step[] steps, long n); }

    static int depth, unwound;

    static long plain(long a, double b) { depth++; return plain(a + 1, b * 2) + (long) b; }

    synchronized void locked() {
        depth++;
        try {
            locked();
        } finally {
            unwound++;
        }
    }

    /** The handler runs with almost no stack left. */
    static int catchesDeep() {
        try {
            return catchesDeep() + 1;
        } catch (StackOverflowError e) {
            return 0;
        }
    }

    static void overflow(String name, Runnable action) {
        for (int round = 0; round < 3; round++) {
            depth = unwound = 0;
            try {
                action.run();
            } catch (StackOverflowError e) {
                System.out.println(name + " " + (depth > 500) + " " + (e.getStackTrace().length > 100));
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        overflow("plain", () -> plain(0, 1));
        StackOverflow lock = new StackOverflow();
        overflow("locked", lock::locked);
        System.out.println(Thread.holdsLock(lock) + " " + (depth == unwound));
        Step[] steps = {
            (s, n) -> s[depth++ % 4].take(s, n) + 1, (s, n) -> s[depth++ % 4].take(s, n + 1) * 2,
            (s, n) -> s[depth++ % 4].take(s, -n) ^ n, (s, n) -> s[depth++ % 4].take(s, n * n) - n};
        overflow("megamorphic", () -> steps[0].take(steps, 1));
        System.out.println(catchesDeep() > 500);
        Thread thread = new Thread(() -> overflow("in a thread", () -> plain(0, 1)));
        thread.start();
        thread.join();
    }
}
