package fulmar.math;

/** StrictMath is specified by fdlibm's algorithms, which choose their ranges by the top half of a double. */
final class Bits {
    private Bits() {}

    static int high(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> Integer.SIZE);
    }

    /** The top half without the sign. */
    static int magnitude(double x) {
        return high(x) & Integer.MAX_VALUE;
    }

    static double withHigh(double x, int high) {
        return Double.longBitsToDouble((long) high << Integer.SIZE | Double.doubleToRawLongBits(x) & 0xffff_ffffL);
    }
}
