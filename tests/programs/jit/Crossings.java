//! vm: -Xjitexclude:Crossings.interpreted -Xjitexclude:Crossings.main -Xjitexclude:Crossings.area
//! vm: -Xjitthreshold:20 -Xss256k
//! stats default: jit.traces_compiled >= 10

import java.util.function.IntSupplier;

/** Calls from the interpreter to compiled code and back, with arguments and results of each kind. */
public class Crossings {
    static int interpreted() { return -7; }
    static int compiled() { return interpreted() >>> 1; }

    static byte interpreted(int a, int b, int c, int d, int e, int f, int g) {
        return (byte) (a - 2 * b + 3 * c - 5 * d + 7 * e - 11 * f + 13 * g);
    }
    static long compiled(int a, int b, int c, int d, int e, int f, int g) {
        return 0xffffffffL & interpreted(g, f, e, d, c, b, a);
    }

    static long interpreted(int a, long b, Object c, long d) { return a * b - d + c.hashCode(); }
    static long compiled(int a, long b, Object c, long d) { return interpreted(a + 1, d, c, b) ^ b; }

    static float interpreted(float a, int b, double c, float d) { return (float) (a * b - c / d); }
    static float compiled(float a, int b, double c, float d) { return interpreted(d, b, -c, a) + a; }

    static double interpreted(long a, long b, long c, long d, int e, int f, int g, int h, double i, int j,
            float k, long l, int m, int n, int o, int p) {
        return a - 2 * b + 3 * c - 5 * d + 7 * e - 11 * f + 13 * g - 17 * h + 19 * i - 23 * j + 29 * k
            - 31 * l + 37 * m - 41 * n + 43 * o - 47 * p;
    }
    static double compiled(long a, int b, double c, float d) {
        return interpreted(a, a + 1, a << 9, ~a, b, b + 1, b + 2, b + 3, c, b + 4, d, -a, 1, 2, b * 3, -b) / 3;
    }

    static String interpreted(String a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k,
            int l, int m) {
        return a + (b - 2 * c + 3 * d - 5 * e + 7 * f - 11 * g + 13 * h - 17 * i + 19 * j - 23 * k + 29 * l - 31 * m);
    }
    static String compiled(String a, int b) {
        return interpreted(a, b, b + 1, b + 2, b + 3, b + 4, b + 5, b + 6, b + 7, b + 8, b + 9, b * b, -b);
    }

    /** Frames of both kinds in turn, with a collection or an exception at the bottom. */
    static double interpreted(int depth, Object kept) {
        if (depth > 0) return compiled(depth - 1, new int[] {depth}) + ((int[]) kept)[0];
        if (kept.hashCode() == 0) return 0;
        if (collects) System.gc();
        if (fails) throw new IllegalStateException();
        return 0.5;
    }
    static double compiled(int depth, Object kept) { return interpreted(depth, kept) + ((int[]) kept)[0]; }
    static boolean collects, fails;

    interface Shape { double area(double scale); }
    static double area(double scale, int kind) { return scale * kind; }
    static final Shape[] SHAPES = {
        s -> area(s, 1), s -> area(s, 2), s -> area(s, 3), s -> area(s, 4), s -> area(s, 5), s -> area(s, 6),
    };
    static double compiled(Shape shape, Object any) { return shape.area(1.5) + (any.hashCode() == 0 ? 0 : 1); }

    static String outcome(IntSupplier work) {
        try {
            return "" + work.getAsInt();
        } catch (IllegalStateException | StackOverflowError thrown) {
            return thrown.getClass().getName();
        }
    }

    public static void main(String[] args) {
        Object[] hashed = {new Object(), "text", 7, 7L, new int[0], 'c'};
        long sum = 0;
        double real = 0;
        for (int i = 0; i < 300; i++) {
            sum = 31 * sum + compiled();
            sum = 31 * sum + compiled(i, -i, i * 3, i + 9, i << 4, ~i, i / 3);
            sum = 31 * sum + compiled(i, sum, "key", -1L << i);
            sum = 31 * sum + compiled("n", i).hashCode();
            real += compiled(i / 7f, i, 1e3 - i, i + 0.5f) + compiled((long) i << 33, i, i / 9.0, -i);
            real += compiled(SHAPES[i % 6], hashed[i % 6]) + compiled(2, new int[] {i});
        }
        System.out.println(sum + " " + real);
        collects = true;
        System.out.println(compiled(900, new int[] {1}));
        fails = true;
        System.out.println(outcome(() -> (int) compiled(900, new int[] {1})));
        System.out.println(outcome(() -> (int) compiled(Integer.MAX_VALUE, new int[] {1})));
        fails = false;
        System.out.println(compiled(3, new int[] {1}));
    }
}
