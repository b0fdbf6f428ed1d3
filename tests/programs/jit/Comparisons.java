//! stats default eager: jit.traces_compiled > 0

/** Each relation and its negation on edge values. With NaN, the negation is not the opposite relation. */
public class Comparisons {
    static int relations(int a, int b) {
        int bits = 0;
        if (a < b) bits |= 1;
        if (a <= b) bits |= 2;
        if (a > b) bits |= 4;
        if (a >= b) bits |= 8;
        if (a == b) bits |= 16;
        if (!(a < b)) bits |= 32;
        if (!(a >= b)) bits |= 64;
        if ((a & b) != 0) bits |= 128;
        if (a < 0) bits |= 256;
        if (b <= 0) bits |= 512;
        if (a - b > 0) bits |= 1024;
        if (a + 1 > a) bits |= 2048;
        return bits;
    }

    static int relations(long a, long b) {
        int bits = 0;
        if (a < b) bits |= 1;
        if (a <= b) bits |= 2;
        if (a > b) bits |= 4;
        if (a >= b) bits |= 8;
        if (a == b) bits |= 16;
        if (!(a < b)) bits |= 32;
        if (!(a >= b)) bits |= 64;
        if (a > 0xffffffffL) bits |= 128;
        if (a < 0) bits |= 256;
        if (b <= 0) bits |= 512;
        if (a - b > 0) bits |= 1024;
        if (a + 1 > a) bits |= 2048;
        return bits;
    }

    static int relations(float a, float b) {
        int bits = 0;
        if (a < b) bits |= 1;
        if (a <= b) bits |= 2;
        if (a > b) bits |= 4;
        if (a >= b) bits |= 8;
        if (a == b) bits |= 16;
        if (!(a < b)) bits |= 32;
        if (!(a >= b)) bits |= 64;
        if (a != a) bits |= 128;
        if (a < 0) bits |= 256;
        if (b <= 0) bits |= 512;
        if (a - b > 0) bits |= 1024;
        if (a + 1 > a) bits |= 2048;
        return bits;
    }

    static int relations(double a, double b) {
        int bits = 0;
        if (a < b) bits |= 1;
        if (a <= b) bits |= 2;
        if (a > b) bits |= 4;
        if (a >= b) bits |= 8;
        if (a == b) bits |= 16;
        if (!(a < b)) bits |= 32;
        if (!(a >= b)) bits |= 64;
        if (a != a) bits |= 128;
        if (a < 0) bits |= 256;
        if (b <= 0) bits |= 512;
        if (a - b > 0) bits |= 1024;
        if (a + 1 > a) bits |= 2048;
        return bits;
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        for (int a : Edges.INTS) for (int b : Edges.INTS) digest.add(relations(a, b));
        digest.print("int");
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) digest.add(relations(a, b));
        digest.print("long");
        for (float a : Edges.FLOATS) for (float b : Edges.FLOATS) digest.add(relations(a, b));
        digest.print("float");
        for (double a : Edges.DOUBLES) for (double b : Edges.DOUBLES) digest.add(relations(a, b));
        digest.print("double");
        for (double a : Edges.DOUBLES) for (double b : Edges.DOUBLES) digest.add(a < b ? a : b);
        digest.print("select double");
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) digest.add(a >= b ? a : b);
        digest.print("select long");
        // The trace is recorded on ordered values, and meets NaN only at the end.
        double[] late = new double[3000];
        late[2990] = Double.NaN;
        for (double value : late) digest.add(relations(value, 1.0));
        digest.print("late NaN");
    }
}
