//! stats default eager: jit.traces_compiled > 0

/** A loop body long enough to put constants and exits beyond the reach of short instructions. */
public class LargeTrace {
    static double real;

    static long step(long x, long key, int[] table) {
        real = real * 0.7071 + Double.longBitsToDouble(0x3ff0000000000000L | key >>> 12);
        return (x ^ key) * 0x9e3779b97f4a7c15L + table[(int) (x >>> 60)];
    }

    static long four(long x, long key, int[] table) {
        x = step(step(x, key * 0x12345679L, table), key * 0x2468ace1L, table);
        return step(step(x, key * 0x369d036dL, table), key * 0x48d159e3L, table);
    }

    static long sixteen(long x, long key, int[] table) {
        return four(four(four(four(x, key * 3, table), key * 5, table), key * 7, table), key * 11, table);
    }

    public static void main(String[] args) {
        int[] full = new int[16], partial = new int[15];
        Digest digest = new Digest();
        long x = 1;
        for (int i = 0; i < 500; i++) {
            // Late on, each of the trace's range checks fails in its turn.
            try {
                x = sixteen(x + i, 0x1111111111111L, i > 300 && i % 4 == 0 ? partial : full);
                x = sixteen(sixteen(x, 0x2222222222223L, full), 0x3333333333335L, full);
                x = sixteen(x, 0x4444444444447L, i > 300 && i % 4 == 1 ? partial : full);
                x = sixteen(sixteen(x, 0x5555555555559L, full), 0x666666666666bL, full);
                x = sixteen(x, 0x777777777777dL, i > 300 && i % 4 == 2 ? partial : full);
            } catch (ArrayIndexOutOfBoundsException e) {
                digest.add(i);
            }
            digest.add(x);
            digest.add(real);
        }
        digest.print("digest");
    }
}
