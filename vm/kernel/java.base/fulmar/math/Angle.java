package fulmar.math;

/**
 * An angle as a count of quarter turns and a remainder within an eighth of a turn of zero. The remainder
 * is {@code head + tail}, and StrictMath's results depend on just how each is rounded.
 */
public final class Angle {
    /** The first 33 bits of π/2, the next 33, the next 33, and what is left of it after each. */
    private static final double[] PARTS = {
        1.57079632673412561417e+00, 6.07710050630396597660e-11, 2.02226624871116645580e-21,
    };
    private static final double[] RESTS = {
        6.07710050650619224932e-11, 2.02226624879595063154e-21, 8.47842766036889956997e-32,
    };

    private static final int DIGIT = 24;
    private static final long DIGIT_MASK = (1 << DIGIT) - 1;
    /** How many digits are kept after the first that is not zero. */
    private static final int GUARD_DIGITS = 4;
    /** Digits that take the carries of a product. */
    private static final int CARRY_DIGITS = 2;
    private static final int[] HALF_PI = {0xc90fda, 0xa22168, 0xc234c4, 0xc6628b, 0x80dc1c};
    private static final int[] TWO_OVER_PI = {
        0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7,
        0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c,
        0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11,
        0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7,
        0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e,
    };

    private int quarters;
    private double head;
    private double tail;

    /** {@code x} is finite and not negative. */
    private Angle(double x) {
        if (Bits.high(x) <= 0x3fe921fb) {
            head = x;
        } else if (Bits.high(x) <= 0x413921fb) {
            subtractQuarters(x);
        } else {
            multiplyByTwoOverPi(x);
        }
    }

    public static double sin(double x) {
        double sine = Double.isFinite(x) ? new Angle(Math.abs(x)).sine(0) : Double.NaN;
        return Bits.high(x) < 0 ? -sine : sine;
    }

    public static double cos(double x) {
        return Double.isFinite(x) ? new Angle(Math.abs(x)).sine(1) : Double.NaN;
    }

    private double sine(int extraQuarters) {
        int quadrant = quarters + extraQuarters;
        double value = (quadrant & 1) == 0 ? smallSine() : smallCosine();
        return (quadrant & 2) == 0 ? value : -value;
    }

    private double smallSine() {
        if (Bits.magnitude(head) < 0x3e400000) {
            return head;
        }
        double square = head * head;
        double cube = square * head;
        double first = -1.66666666666666324348e-01;
        double rest = 8.33333333332248946124e-03 + square * (-1.98412698298579493134e-04
                + square * (2.75573137070700676789e-06
                + square * (-2.50507602534068634195e-08 + square * 1.58969099521155010221e-10)));
        return quarters == 0
                ? head + cube * (first + square * rest)
                : head - (square * (0.5 * tail - cube * rest) - tail - cube * first);
    }

    private double smallCosine() {
        int size = Bits.magnitude(head);
        double square = head * head;
        double series = square * (4.16666666666666019037e-02 + square * (-1.38888888888741095749e-03
                + square * (2.48015872894767294178e-05 + square * (-2.75573143513906633035e-07
                + square * (2.08757232129817482790e-09 + square * -1.13596475577881948265e-11)))));
        // Taken from both terms, so that the subtraction from 1 is exact.
        double shared = size < 0x3fd33333 ? 0 : size > 0x3fe90000 ? 0.28125 : Bits.withHigh(0, size - 0x200000);
        return 1 - shared - (0.5 * square - shared - (square * series - head * tail));
    }

    /** Uses more of π the more bits cancel. */
    private void subtractQuarters(double x) {
        boolean isFirst = Bits.high(x) < 0x4002d97c;
        quarters = isFirst ? 1 : (int) (x * 6.36619772367581382433e-01 + 0.5);
        double reduced = x - quarters * PARTS[0];
        double error = quarters * RESTS[0];
        if (quarters >= 32 || Bits.high(x) == Bits.high(quarters * (Math.PI / 2))) {
            for (int part = 1; part < (isFirst ? 2 : 3); part++) {
                if (Math.getExponent(x) - Math.getExponent(reduced - error) <= (part == 1 ? 16 : 49)) {
                    break;
                }
                double step = quarters * PARTS[part];
                double before = reduced;
                reduced -= step;
                error = quarters * RESTS[part] - (before - reduced - step);
            }
        }
        head = reduced - error;
        tail = reduced - head - error;
    }

    /** Payne and Hanek's method: only the digits of the product that lie near the point are worked out. */
    private void multiplyByTwoOverPi(double x) {
        int exponent = Math.getExponent(x) - (DIGIT - 1);
        int skipped = Math.max((exponent - 3) / DIGIT, 0);
        int topWeight = exponent + DIGIT * (CARRY_DIGITS - 1 - skipped);
        long bits = Double.doubleToRawLongBits(x) & (1L << 52) - 1 | 1L << 52;
        long[] factor = {bits >> 29, bits >> 5 & DIGIT_MASK, bits << 19 & DIGIT_MASK};

        for (int count = CARRY_DIGITS + GUARD_DIGITS + 1;;) {
            long[] digits = new long[count];
            long carry = 0;
            for (int i = count - 1; i >= 0; i--) {
                for (int j = 0; j < factor.length && i >= CARRY_DIGITS; j++) {
                    int index = skipped + i - CARRY_DIGITS - j;
                    carry += index < 0 ? 0 : factor[j] * TWO_OVER_PI[index];
                }
                digits[i] = carry & DIGIT_MASK;
                carry >>= DIGIT;
            }
            boolean isNegative = takeNearestWhole(digits, topWeight);
            int first = CARRY_DIGITS;
            while (first < count && digits[first] == 0 && digits[first - 1] == 0) {
                first++;
            }
            if (first + GUARD_DIGITS < count) {
                multiplyByHalfPi(digits, topWeight, isNegative ? -1 : 1);
                return;
            }
            count = first + GUARD_DIGITS + 1;
        }
    }

    /** Leaves the distance to the nearest whole number, and returns whether that is above. */
    private boolean takeNearestWhole(long[] digits, int topWeight) {
        long halves = 0;
        for (int i = 0, weight = topWeight + 1; weight > -DIGIT; i++, weight -= DIGIT) {
            halves += weight > DIGIT ? 0 : weight >= 0 ? digits[i] << weight : digits[i] >> -weight;
        }
        boolean isAbove = (halves & 1) != 0;
        // Never zero, which stands for an angle that needed no reduction.
        quarters = 4 + (int) ((halves + 1) >> 1 & 3);
        long borrow = 0;
        for (int i = digits.length - 1; i >= 0; i--) {
            long digit = isAbove ? borrow - digits[i] : digits[i];
            borrow = digit >> DIGIT;
            digits[i] = digit & (1L << Math.min(Math.max(DIGIT * i - topWeight, 0), DIGIT)) - 1;
        }
        return isAbove;
    }

    private void multiplyByHalfPi(long[] digits, int topWeight, int sign) {
        double[] terms = new double[digits.length];
        for (int i = terms.length - 1; i >= 0; i--) {
            long sum = 0;
            for (int j = 0; j <= i && j < HALF_PI.length; j++) {
                sum += digits[i - j] * HALF_PI[j];
            }
            terms[i] = Math.scalb((double) (sign * sum), topWeight - DIGIT * i - (DIGIT - 1));
            head += terms[i];
        }
        tail = -head;
        for (double term : terms) {
            tail += term;
        }
    }
}
