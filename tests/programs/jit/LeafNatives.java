//! vm: -Xmx4m
//! stats default eager: jit.fault_exits > 0
//! stats: gc.collections > 0

import java.util.zip.CRC32;

/** A trace calls a leaf native as it would a helper, and leaves by an exit if that throws. */
public class LeafNatives {
    static final int TURNS = 4000;

    /** Values of every type stay live across the calls. */
    //! ir: numbers body has some call_leaf
    static void numbers(Digest digest) {
        long wide = 1L << 40;
        double real = 0.25;
        float narrow = 1.5f;
        for (int i = 0; i < TURNS; i++) {
            digest.add(Math.fma(real, i, wide));
            digest.add(Math.fma(narrow, (float) i, -narrow));
            digest.add(StrictMath.IEEEremainder(wide + i, 7.5));
            wide += i;
            real += 0.125;
            narrow -= 0.5f;
        }
        digest.print("numbers " + wide + " " + real + " " + narrow);
    }

    /** The arguments would not otherwise be allocated, and the results outlive collections. */
    static void references(Digest digest) {
        String[] kept = new String[64];
        for (int i = 0; i < TURNS; i++) {
            String name = new String(new char[] {'k', (char) ('0' + i % 64)}).intern();
            digest.add(kept[i % 64] == name);
            kept[i % 64] = name;
            digest.add(Thread.holdsLock(new int[200]));
            synchronized (name) {
                digest.add(Thread.holdsLock(name));
            }
        }
        digest.print("references " + kept[63]);
    }

    /** The native reads what the trace has just stored, and the trace what the native has. */
    static void memory(Digest digest) {
        CRC32 sum = new CRC32();
        byte[] bytes = new byte[8];
        Object[] sources = {new int[] {1}, new long[] {2}, new char[] {3}, new byte[] {4}, new short[] {5}, new float[] {6}};
        float[] target = new float[1];
        Object[] targets = {new int[1], new long[1], new char[1], new byte[1], new short[1], target};
        for (int i = 0; i < TURNS; i++) {
            bytes[i & 7] = (byte) i;
            sum.update(bytes, 0, 8);
            bytes[i & 7] = 0;
            target[0] = i;
            System.arraycopy(sources[i % 6], 0, targets[i % 6], 0, 1);
            digest.add(target[0]);
        }
        digest.print("memory " + sum.getValue());
    }

    static void signal(Object lock) {
        lock.notify();
    }

    //! ir: faults has some call_leaf
    static void faults(Digest digest) {
        Object held = new Object(), other = new Object();
        // No branch tells the turns that throw from the others.
        Object[] signalled = new Object[TURNS], asked = new Object[TURNS];
        for (int i = 0; i < TURNS; i++) {
            signalled[i] = i > 3000 && i % 5 == 0 ? other : held;
            asked[i] = i > 3000 && i % 7 == 0 ? null : held;
        }
        String last = "";
        int done = 0;
        synchronized (held) {
            for (int i = 0; i < TURNS; i++) {
                try {
                    done += 2;
                    signal(signalled[i]);
                    digest.add(Thread.holdsLock(asked[i]));
                    done--;
                } catch (IllegalMonitorStateException | NullPointerException e) {
                    last = e.getClass().getName() + " in " + e.getStackTrace()[0].getMethodName()
                            + " from " + e.getStackTrace()[1].getMethodName();
                    digest.add(last);
                }
            }
        }
        digest.print(last + " " + done);
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        numbers(digest);
        references(digest);
        memory(digest);
        faults(digest);
    }
}
