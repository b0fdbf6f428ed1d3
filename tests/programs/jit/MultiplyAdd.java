//! stats default eager: jit.traces_compiled > 0
/** 64-bit multiply-adds straight after loads, stores and labels, where a Cortex-A53 needs a gap. */
public class MultiplyAdd {
    static long dot(long[] a, long[] b) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    static long powers(long[] out, long factor, long step) {
        long value = 1;
        for (int i = 0; i < out.length; i++) {
            out[i] = value;
            value = value * factor + step;
        }
        return value;
    }

    static long remainders(long[] a, long divisor) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            long quotient = sum / divisor;
            a[i] ^= quotient;
            sum += a[i] - quotient * divisor;
        }
        return sum;
    }

    static long horner(long sum, long x, long term, int depth) {
        sum = sum * x + term;
        return depth == 0 ? sum : horner(sum, x, term + 1, depth - 1);
    }

    //! ir: fused body has 1 accumulate unless -Xjitdisable:select
    //! ir: fused body has 1 shifted unless -Xjitdisable:select
    //! ir: fused body has 1 extract unless -Xjitdisable:select
    static int fused(int k) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum = (sum ^ sum << 7) + k * (i >> 2 & 15);
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(fused(77));
        long[] a = new long[200];
        Digest digest = new Digest();
        for (int i = 0; i < 100; i++) {
            digest.add(powers(a, 6364136223846793005L + i, 11 + i));
            digest.add(dot(a, a));
            digest.add(remainders(a, 1_000_003 + i));
            digest.add(horner(i, a[i], 3, 40));
        }
        digest.print("sums");
    }
}
