//! stats default eager: jit.traces_compiled > 0

/** Every primitive conversion: saturation, NaN, and rounding a long to float just once. */
public class Conversions {
    static final int ROUNDS = 40;

    public static void main(String[] args) {
        Digest a = new Digest(), b = new Digest(), c = new Digest();
        for (int round = 0; round < ROUNDS; round++) for (int value : Edges.INTS) {
            a.add((byte) value + 3 * (char) value + 5 * (short) value + 7 * (char) (byte) value + (long) value);
            b.add((float) value);
            b.add((int) (float) value);
            c.add((double) value);
        }
        print("int", a, b, c);
        for (int round = 0; round < ROUNDS; round++) for (long value : Edges.LONGS) {
            a.add((int) value + (long) (byte) value);
            b.add((float) value);
            c.add((double) value);
            c.add((long) (double) value);
        }
        print("long", a, b, c);
        for (int round = 0; round < ROUNDS; round++) for (float value : Edges.FLOATS) {
            a.add((int) value);
            a.add((byte) value + (char) value + (short) value);
            b.add((long) value);
            c.add((double) value);
        }
        print("float", a, b, c);
        for (int round = 0; round < ROUNDS; round++) for (double value : Edges.DOUBLES) {
            a.add((int) value);
            a.add((long) (int) value);
            b.add((long) value);
            b.add((int) (long) value);
            c.add((float) value);
            c.add((double) (float) value);
        }
        print("double", a, b, c);
    }

    static void print(String from, Digest first, Digest second, Digest third) {
        first.print(from + " 1");
        second.print(from + " 2");
        third.print(from + " 3");
    }
}
