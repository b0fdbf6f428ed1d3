//! stats default eager: jit.traces_compiled > 0
//! ir: main has some sqrt.d
//! ir: main has some abs.d
//! ir: main has some select(

/** The methods of Math whose results are exactly specified. */
public class MathIntrinsics {
    public static void main(String[] args) {
        Digest digest = new Digest();
        for (double a : Edges.DOUBLES) for (double b : Edges.DOUBLES) {
            digest.add(Math.min(a, b));
            digest.add(Math.max(a, b));
            if (b == b) digest.add(Math.copySign(a, b));
        }
        digest.print("two doubles");
        for (float a : Edges.FLOATS) for (float b : Edges.FLOATS) {
            digest.add(Math.min(a, b));
            digest.add(Math.max(a, b));
            digest.add(Math.abs(a));
            digest.add(Math.round(b));
            digest.add(Float.floatToIntBits(a * b));
        }
        digest.print("floats");
        for (int round = 0; round < 20; round++) for (double a : Edges.DOUBLES) {
            digest.add(Math.abs(a));
            digest.add(Math.sqrt(a));
            digest.add(Math.floor(a));
            digest.add(Math.ceil(a));
            digest.add(Math.rint(a));
            digest.add(Math.round(a));
            digest.add(Double.doubleToLongBits(a - a));
        }
        digest.print("one double");
        for (int a : Edges.INTS) for (int b : Edges.INTS) {
            digest.add(Math.min(a, b) + 3 * Math.max(a, b) + 5 * Math.abs(a));
            if (b != 0) digest.add(Math.floorDiv(a, b) + 3 * Math.floorMod(a, b));
        }
        digest.print("ints");
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) {
            digest.add(Math.min(a, b) + 3 * Math.max(a, b) + 5 * Math.abs(a) + Math.multiplyHigh(a, b));
            try {
                digest.add(Math.addExact(a, b) + Math.multiplyExact((int) a >> 14, (int) b >> 14));
            } catch (ArithmeticException e) {
                digest.add(e.getMessage());
            }
        }
        digest.print("longs");
    }
}
