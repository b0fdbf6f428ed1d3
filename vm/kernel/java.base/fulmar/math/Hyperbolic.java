package fulmar.math;

/** In terms of {@code expm1} where subtracting exponentials would cancel. */
public final class Hyperbolic {
    /** From here on, the smaller exponential is lost in rounding. */
    private static final double LARGE = 22;

    private Hyperbolic() {}

    public static double sinh(double x) {
        double size = Math.abs(x);
        if (size < 0x1p-28 || !(size < LARGE)) {
            return size < LARGE ? x : Math.copySign(halfExp(size), x);
        }
        double t = StrictMath.expm1(size);
        return Math.copySign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
    }

    public static double cosh(double x) {
        double size = Math.abs(x);
        if (Bits.high(size) < 0x3fd62e43) {
            double t = StrictMath.expm1(size);
            return 1 + t * t / (2 * (1 + t));
        }
        if (size < LARGE) {
            double t = StrictMath.exp(size);
            return 0.5 * t + 0.5 / t;
        }
        return halfExp(size);
    }

    public static double tanh(double x) {
        double size = Math.abs(x);
        if (size < 0x1p-55 || size >= LARGE) {
            return size < LARGE ? x : Math.signum(x);
        }
        double t = StrictMath.expm1(size >= 1 ? 2 * size : -2 * size);
        return Math.copySign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
    }

    /** It is finite a little further than the exponential is. */
    private static double halfExp(double x) {
        if (Bits.high(x) < 0x40862e42) {
            return 0.5 * StrictMath.exp(x);
        }
        double root = StrictMath.exp(0.5 * x);
        return 0.5 * root * root;
    }
}
