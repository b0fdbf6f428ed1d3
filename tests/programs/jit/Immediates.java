//! stats default eager: jit.traces_compiled > 0

/** Constants on both sides of what each instruction can encode. */
public class Immediates {
    static int uses(int a, int constant) {
        return (a + constant) ^ (a - constant) * 3 ^ (constant - a) * 5 ^ (a & constant) * 7 ^ (a | constant) * 9
            ^ (a ^ constant) * 11 ^ a * constant ^ (a < constant ? 1 : 0);
    }

    static long uses(long a, long constant) {
        return (a + constant) ^ (a - constant) * 3 ^ (constant - a) * 5 ^ (a & constant) * 7 ^ (a | constant) * 9
            ^ (a ^ constant) * 11 ^ a * constant ^ (a <= constant ? 1 : 0);
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        for (int round = 0; round < 16; round++) for (int a : Edges.INTS) {
            digest.add(uses(a, 0) + uses(a, -1) + uses(a, 7) + uses(a, 8) + uses(a, 255) + uses(a, 257));
            digest.add(uses(a, 4095) + uses(a, 4096) + uses(a, 4097) + uses(a, -4095) + uses(a, -4096));
        }
        digest.print("small int");
        for (int round = 0; round < 16; round++) for (int a : Edges.INTS) {
            digest.add(uses(a, 0xfff000) + uses(a, 0x1000000) + uses(a, 0xffff) + uses(a, 0x00ff00ff));
            digest.add(uses(a, 0xab00ab00) + uses(a, 0x55555555) + uses(a, 0xffff0001) + uses(a, 0x80000000));
        }
        digest.print("large int");
        for (int round = 0; round < 16; round++) for (long a : Edges.LONGS) {
            digest.add(uses(a, 0) + uses(a, -1) + uses(a, 4097) + uses(a, -256) + uses(a, 0x80000000L));
            digest.add(uses(a, 0xffffffffL) + uses(a, 0x100000000L) + uses(a, -0x100000000L));
        }
        digest.print("small long");
        for (int round = 0; round < 16; round++) for (long a : Edges.LONGS) {
            digest.add(uses(a, Long.MIN_VALUE) + uses(a, Long.MAX_VALUE) + uses(a, 0x00ff00ff00ff00ffL));
            digest.add(uses(a, 0xffff1234ffffffffL) + uses(a, 0x123456789abcdef0L));
        }
        digest.print("large long");
        // 1.5 and 2.5 differ only in their high half, and the last two only in their low half.
        for (int i = 0; i < 1000; i++) {
            digest.add(i * 1.5 + i * 2.5 + i * 31.0 + i * 32.0 + i * 0.125 + i * 0.0625 + i * 0.1f + i * -1.9375f);
            digest.add(i * 0.0);
            digest.add(i * -0.0);
            digest.add(i * 0x1.0000000000001p0 - i * 0x1.0000000000003p0);
        }
        digest.print("floating");
    }
}
