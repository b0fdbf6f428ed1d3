//! stats default eager: jit.traces_compiled > 0

/** Exceptions as hot control flow: handlers see the locals as they were at the throw. */
public class ThrowAndCatch {
    static class Signal extends RuntimeException {
        final int code;
        Signal(int code) { super(null, null, false, false); this.code = code; }
    }

    static class Urgent extends Signal { Urgent(int code) { super(code); } }

    static int cleanups;

    static int raise(int i) {
        if (i % 3 == 0) throw i % 2 == 0 ? new Urgent(i) : new Signal(i);
        return i;
    }

    static int relay(int depth, int i) {
        try {
            return depth == 0 ? raise(i) : relay(depth - 1, i) + 1;
        } catch (Urgent urgent) {
            if (depth == 2) throw new Signal(-urgent.code);
            throw urgent;
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        for (int i = 0; i < 2000; i++) {
            long wide = i;
            double real = 0;
            try {
                wide <<= 33;
                real = raise(i) * 0.5;
                wide += raise(i + 1);
                real = -real;
            } catch (Urgent urgent) {
                wide -= urgent.code;
            } catch (Signal signal) {
                real += signal.code;
            }
            digest.add(wide);
            digest.add(real);
        }
        digest.print("locals");
        for (int i = 0; i < 1500; i++) {
            try {
                digest.add(relay(i % 5, i));
            } catch (Signal signal) {
                digest.add(signal.code);
            }
        }
        digest.print("across frames " + cleanups);
        Object[] values = {"a", null, 1, "b"}, strings = new String[1];
        for (int i = 0; i < 1500; i++) {
            int stage = 0;
            try {
                stage += 12 / (i % 7);
                stage += 12L % (i % 11);
                stage += new int[i % 13 - 1].length;
                strings[0] = values[i % 17 % 4];
                stage += ((String) values[i % 5]).length();
            } catch (RuntimeException e) {
                digest.add(e.getClass().getName());
            }
            digest.add(stage);
        }
        digest.print("the VM's faults");
    }
}
