package fulmar.math;

/** Each writes its argument as 2<sup>k</sup>(1 + f), and sums a series in f / (2 + f). */
public final class Logarithms {
    private static final double LN2_HEAD = 6.93147180369123816490e-01;
    private static final double LN2_TAIL = 1.90821492927058770002e-10;
    private static final double C1 = 6.666666666666735130e-01;
    private static final double C2 = 3.999999999940941908e-01;
    private static final double C3 = 2.857142874366239149e-01;
    private static final double C4 = 2.222219843214978396e-01;
    private static final double C5 = 1.818357216161805012e-01;
    private static final double C6 = 1.531383769920937332e-01;
    private static final double C7 = 1.479819860511658591e-01;

    private static final int FRACTION = 0xfffff;
    private static final int ONE = 0x3ff00000;
    private static final int HALF = 0x3fe00000;
    private static final int SUBNORMAL_SHIFT = 54;

    private Logarithms() {}

    public static double log(double x) {
        if (!(x > 0 && x < Double.POSITIVE_INFINITY)) {
            return outsideDomain(x);
        }
        int fraction = Bits.high(normal(x)) & FRACTION;
        boolean isHalved = fraction >= 0x6a09c;
        double k = exponent(x) + (isHalved ? 1 : 0);
        double f = Bits.withHigh(normal(x), fraction | (isHalved ? HALF : ONE)) - 1;
        if ((fraction + 2 & FRACTION) < 3) {
            return k * LN2_HEAD - (f * f * (0.5 - f * (1.0 / 3)) - k * LN2_TAIL - f);
        }
        double s = f / (2 + f);
        double z = s * s;
        double w = z * z;
        double series = z * (C1 + w * (C3 + w * (C5 + w * C7))) + w * (C2 + w * (C4 + w * C6));
        if (fraction < 0x6147a || fraction > 0x6b851) {
            return k * LN2_HEAD - (s * (f - series) - k * LN2_TAIL - f);
        }
        double halfSquare = 0.5 * f * f;
        return k * LN2_HEAD - (halfSquare - (s * (halfSquare + series) + k * LN2_TAIL) - f);
    }

    public static double log10(double x) {
        if (!(x > 0 && x < Double.POSITIVE_INFINITY)) {
            return outsideDomain(x);
        }
        double k = exponent(x) + (x < 1 ? 1 : 0);
        double scaled = Bits.withHigh(normal(x), Bits.high(normal(x)) & FRACTION | (x < 1 ? HALF : ONE));
        return k * 3.69423907715893078616e-13 + 4.34294481903251816668e-01 * log(scaled)
                + k * 3.01029995663611771306e-01;
    }

    public static double log1p(double x) {
        if (!(x > -1 && x < Double.POSITIVE_INFINITY)) {
            return outsideDomain(x + 1);
        }
        if (Bits.magnitude(x) < 0x3e200000) {
            return Bits.magnitude(x) < 0x3c900000 ? x : x - x * x * 0.5;
        }
        double k = 0;
        double f = x;
        double lost = 0;
        boolean isNearPowerOfTwo = false;
        if (Bits.magnitude(x) > (x > 0 ? 0x3fda8279 : 0x3fd2bec3)) {
            double sum = x < 0x1p53 ? 1 + x : x;
            lost = x < 0x1p53 ? (sum >= 2 ? 1 - (sum - x) : x - (sum - 1)) / sum : 0;
            int fraction = Bits.high(sum) & FRACTION;
            boolean isHalved = fraction >= 0x6a09e;
            k = exponent(sum) + (isHalved ? 1 : 0);
            f = Bits.withHigh(sum, fraction | (isHalved ? HALF : ONE)) - 1;
            isNearPowerOfTwo = fraction == 0 || fraction > FRACTION - 3;
        }
        double correction = k == 0 ? 0 : k * LN2_TAIL + lost;
        double halfSquare = 0.5 * f * f;
        if (isNearPowerOfTwo) {
            return k * LN2_HEAD - (halfSquare * (1 - f * (2.0 / 3)) - correction - f);
        }
        double s = f / (2 + f);
        double z = s * s;
        double series = z * (C1 + z * (C2 + z * (C3 + z * (C4 + z * (C5 + z * (C6 + z * C7))))));
        return k * LN2_HEAD - (halfSquare - (s * (halfSquare + series) + correction) - f);
    }

    private static double outsideDomain(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x;
    }

    private static double normal(double x) {
        return x < Double.MIN_NORMAL ? x * (1L << SUBNORMAL_SHIFT) : x;
    }

    private static int exponent(double x) {
        return Math.getExponent(normal(x)) - (x < Double.MIN_NORMAL ? SUBNORMAL_SHIFT : 0);
    }
}
