//! stats default eager: jit.traces_compiled > 0

/** Calls with more arguments than registers, of mixed widths, inlined and not. */
public class ManyArguments {
    interface Mixer {
        double mix(int a, long b, float c, double d, Object e, byte f, long g, double h, int i, float j, long k,
            String l, double m, char n, long o, boolean p);
    }

    static double weigh(int a, long b, float c, double d, Object e, byte f, long g, double h, int i, float j, long k,
            String l, double m, char n, long o, boolean p) {
        return a + 2.0 * b + 3 * c + 5 * d + (e == l ? 7 : 0) + 11 * f + 13.0 * g + 17 * h + 19 * i + 23 * j + 29.0 * k
            + l.length() + 31 * m + 37 * n + 41.0 * o + (p ? 43 : 0);
    }

    /** Each call passes its arguments on in another order. */
    static long shuffle(int depth, long a, int b, long c, int d, long e, double f, long g, double h, int i, long j) {
        if (depth == 0) return a + 3 * b + 5 * c + 7 * d + 11 * e + (long) (13 * f + 17 * h) + 19 * g + 23 * i + 29 * j;
        return shuffle(depth - 1, c, d, e, i, g, h, j, f, b, a) * 3 + a - d;
    }

    public static void main(String[] args) {
        Mixer[] mixers = {
            ManyArguments::weigh,
            (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) -> weigh(i, o, j, m, l, f, b, d, a, c, g, l, h, n, k, !p),
            (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) -> p ? o : m,
            (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) -> a - k + j,
            (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) -> n * h,
        };
        Digest digest = new Digest();
        for (int t = 0; t < 3000; t++) {
            long wide = (long) t << 32 | t + 1;
            digest.add(mixers[t < 1000 ? 0 : t % 5].mix(t, wide, t / 4f, t / 8.0, mixers, (byte) t, -wide, 0.1, ~t,
                2.5f, wide >> 3, "text", t * 1e3, (char) -t, wide * 3, t % 3 == 0));
        }
        digest.print("mixed");
        for (int t = 0; t < 800; t++) {
            digest.add(shuffle(t % 9, t, 1, 1L << 32, -t, -1L << 35, 0.5, t * 0x100000001L, t, 7, Long.MAX_VALUE));
        }
        digest.print("shuffled");
    }
}
