//! vm: -Xmx8m
//! java: -Xmx8m

/** Lengths whose size in bytes wraps round 32 bits are refused, not truncated. */
public class HugeArrays {
    interface Maker { int make(int length); }

    static void check(String name, Maker maker) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += maker.make(i % 9);
        StringBuilder outcomes = new StringBuilder(name + " " + sum);
        int[] lengths = {
            1 << 29, (1 << 29) + 1, (1 << 30) - 2, 1 << 30, (1 << 30) + 1, -8 >>> 1, -1 >>> 1, -1, 1 << 31};
        for (int length : lengths) {
            try {
                outcomes.append(" ").append(maker.make(length));
            } catch (OutOfMemoryError | NegativeArraySizeException e) {
                outcomes.append(e instanceof Error ? " full" : " negative");
            }
        }
        System.out.println(outcomes);
    }

    static Object kept;

    public static void main(String[] args) {
        check("byte", n -> ((byte[]) (kept = new byte[n])).length);
        check("char", n -> ((char[]) (kept = new char[n])).length);
        check("int", n -> ((int[]) (kept = new int[n])).length);
        check("long", n -> ((long[]) (kept = new long[n])).length);
        check("Object", n -> ((Object[]) (kept = new Object[n])).length);
        check("matrix", n -> ((double[][]) (kept = new double[2][n])).length);
    }
}
