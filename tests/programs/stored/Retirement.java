//! training-args: java.lang.Object
//! args: Retirement$Doubler
//! stats default: jit.stored_retired > 0
//! stats default: jit.stored_retired < 8
//! stats default: jit.stored_traces > 12
//! stats default: jit.flushes == 0

/** An overrider that is loaded late retires the code that assumed none, even under a compiled call. */
public class Retirement {
    static class Scale {
        int apply(int value) { return value + 1; }
    }

    static class Doubler extends Scale {
        @Override int apply(int value) { return 2 * value; }
    }

    static Scale scale = new Scale();
    static String lateClass;

    /** Being recursive, it is called and not inlined. */
    static int descend(int depth, boolean loads) throws Exception {
        if (depth > 0) return 1 + descend(depth - 1, loads);
        if (loads && Class.forName(lateClass).getDeclaredConstructor().newInstance() instanceof Scale it) {
            scale = it;
        }
        return 0;
    }

    static long unaffected() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 3000; i++) text.append(i % 7 == 0 ? "seven" : i % 3 == 0 ? i : 'x');
        return text.toString().hashCode();
    }

    public static void main(String[] args) throws Exception {
        lateClass = args[0];
        Digest digest = new Digest();
        for (int i = 0; i < 4000; i++) {
            int before = scale.apply(i);
            digest.add(before + descend(5, i == 2000) + scale.apply(i));
        }
        digest.add(unaffected());
        digest.print("scaled");
    }
}
