//! stats default eager: jit.traces_compiled > 0
/** Divisors that become shifts or multiplications, on dividends of both signs. */
public class DivisionByConstants {
    static int both(int a, int divisor) { return a / divisor * 31 + a % divisor; }
    static long both(long a, long divisor) { return a / divisor * 31 + a % divisor; }

    //! ir: digits body has no 'div.' unless -Xjitdisable:fold
    //! ir: digits body has 1 mulhigh.i unless -Xjitdisable:fold
    static int digits() {
        int sum = 0;
        for (int i = -500; i < 500; i++) sum += i / 10 ^ i % 10;
        return sum;
    }

    //! ir: eighths body has no 'div.' unless -Xjitdisable:fold
    static int eighths() {
        int sum = 0;
        for (int i = -500; i < 500; i++) sum += i / 8 ^ i % 8;
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(digits() + " " + eighths());
        Digest small = new Digest(), powers = new Digest(), large = new Digest();
        for (int offset = -8; offset <= 8; offset++) for (int edge : Edges.INTS) {
            int a = edge + offset;
            small.add(both(a, 3) + both(a, -3) + both(a, 5) + both(a, 6) + both(a, 7) + both(a, -7) + both(a, 10));
            powers.add(both(a, 1) + both(a, -1) + both(a, 2) + both(a, -2) + both(a, 4096) + both(a, 1 << 30));
            large.add(both(a, 641) + both(a, 1000000007) + both(a, Integer.MAX_VALUE) + both(a, Integer.MIN_VALUE));
            large.add(both(a >>> 1, 1009) + both(a & 0xffff, 8) + both(a >>> 1, -16) + (a % 2 == 0 ? 1 : 0));
        }
        small.print("int small");
        powers.print("int powers");
        large.print("int large");
        for (int offset = -8; offset <= 8; offset++) for (long edge : Edges.LONGS) {
            long a = edge + offset;
            small.add(both(a, 3) + both(a, -3) + both(a, 7) + both(a, 10) + both(a, -100) + both(a, 15));
            powers.add(both(a, 1) + both(a, -1) + both(a, 2) + both(a, -8) + both(a, 1L << 31) + both(a, 1L << 32));
            large.add(both(a, 1000000007) + both(a, 0x100000001L) + both(a, 1L << 62) + both(a, 0xffffffffL));
            large.add(both(a, Long.MAX_VALUE) + both(a, Long.MIN_VALUE) + both(a >>> 1, 1000000000000L));
        }
        small.print("long small");
        powers.print("long powers");
        large.print("long large");
    }
}
