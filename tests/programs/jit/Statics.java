//! stats default eager: jit.traces_compiled > 0
import java.io.PrintStream;

/** Classes that are initialised from hot code, and static finals read before they are set. */
public class Statics {
    static int log;

    static class Early {
        static final int FIRST = sum();
        static final int VALUE = Integer.parseInt("7");
        static final int[] TABLE = {1, 2};

        static int sum() {
            int sum = 0;
            for (int i = 0; i < 3000; i++) sum += VALUE + (TABLE == null ? 1 : TABLE[i & 1]);
            return sum;
        }
    }

    static class ByField { static int value = log += 1000; }
    static class ByCall { static { log *= 2; } static int call() { return 1; } }
    static class ByNew { static { log = -log; } }
    static class Broken { static int value = 1 / (log - log); }

    static final int RADIX = Integer.parseInt("1009");

    /** A static final is a constant to a trace, though not to javac. */
    //! ir: reduced has no 'div.' unless -Xjitdisable:fold
    static int reduced() {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += i * i % RADIX;
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(reduced());
        System.out.println(Early.FIRST + " " + Early.sum());
        Early.TABLE[1] = 50;
        System.out.println(Early.sum());
        Digest digest = new Digest();
        for (int i = 0; i < 4000; i++) {
            log++;
            if (i >= 1000) digest.add(ByField.value);
            if (i >= 2000) digest.add(ByCall.call());
            if (i >= 3000) new ByNew();
            digest.add(log);
        }
        digest.print("initialisers");
        for (int i = 0; i < 1500; i++) {
            try {
                if (i >= 1000) digest.add(Broken.value);
            } catch (LinkageError e) {
                digest.add(e.getClass().getName());
            }
        }
        digest.print("failed initialiser");

        // System.out is final, and changes all the same.
        PrintStream real = System.out;
        for (int i = 0; i < 12000; i++) {
            if (i == 9000) System.setOut(new PrintStream(real) { @Override public int hashCode() { return 7; } });
            if (i == 10500) System.setOut(null);
            digest.add(System.out == null ? 0 : System.out.getClass().getName().length());
        }
        System.setOut(real);
        digest.print("replaced stream");
    }
}
