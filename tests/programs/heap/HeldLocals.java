// Compiled frames hold only what they will read, so the methods that run once must stay interpreted.
//! configs: interpreter default small-cache

import java.lang.ref.WeakReference;

/** An object lives while a local of an interpreted frame holds it, and no longer. */
public class HeldLocals {
    static WeakReference<Object> watch;
    static Object sink;

    static <T> T watched(T object) {
        watch = new WeakReference<>(object);
        return object;
    }

    static void report(String name) {
        System.gc();
        System.out.println(name + (watch.get() == null ? " is gone" : " lives"));
    }

    static void unread() {
        Object lock = watched(new Object());
        report("an unread local");
        lock = null;
        report("a cleared local");
    }

    static void temporary() {
        watched(new int[3]).hashCode();
        report("a temporary");
    }

    static void parameter(Object held, long unused) {
        report("a parameter");
        held = "another";
        report("an overwritten parameter");
    }

    void receiver() {
        report("a receiver");
    }

    static void joined(boolean takes) {
        Object lock = null;
        if (takes) lock = watched(new Object());
        report("a local that is set on one path");
    }

    static void reusedSlot() {
        { Object inner = watched(new Object()); }
        int next = 1;
        report("a local whose slot is reused");
    }

    static void handler() {
        Object lock = watched(new Object());
        try {
            Integer.parseInt("no number");
        } catch (NumberFormatException e) {
            report("a local in a handler");
        }
    }

    /** The loop is compiled, and leaves the registers that it writes stale. */
    static void endless() {
        Object lock = watched(new Object());
        for (int i = 0; ; i++) {
            int[] garbage = new int[i & 63];
            sink = garbage;
            if (i % 2000 == 1999) report("a local outside a hot loop");
            if (i == 6000) throw new IllegalStateException();
        }
    }

    static int hot(Object argument, int i) {
        Object local = new int[2];
        return i % 1000 == 999 ? collect() : i;
    }

    static int collect() {
        System.gc();
        return 1;
    }

    static void crowded(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        Object lock = watched(new Object());
        report("a local among many " + (a + b + c + d + e + f + g + h + i));
        sink = a * b * c * d * e * f * g * h * i;
    }

    public static void main(String[] args) {
        unread();
        temporary();
        parameter(watched(new Object()), 1);
        watched(new HeldLocals()).receiver();
        joined(true);
        reusedSlot();
        handler();
        crowded(1, 2, 3, 4, 5, 6, 7, 8, 9);
        try {
            endless();
        } catch (IllegalStateException e) {
            report("a local of an unwound frame");
        }
        int sum = 0;
        for (int i = 0; i < 5000; i++) sum += hot(new Object(), i);
        System.out.println(sum);
    }
}
