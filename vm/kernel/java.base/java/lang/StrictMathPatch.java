package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.math.Angle;
import fulmar.math.Hyperbolic;
import fulmar.math.Logarithms;

/** The functions that the JDK takes from fdlibm's C, whose results these must match bit for bit. */
@Patch(StrictMath.class)
final class StrictMathPatch {
    @Substitute public static native double tan(double x);
    @Substitute public static native double asin(double x);
    @Substitute public static native double acos(double x);
    @Substitute public static native double atan(double x);
    @Substitute public static native double atan2(double y, double x);
    @Substitute public static native double expm1(double x);
    @Substitute public static native double IEEEremainder(double dividend, double divisor);

    @Substitute
    public static double sqrt(double x) {
        return Math.sqrt(x);
    }

    @Substitute
    public static double sin(double x) {
        return Angle.sin(x);
    }

    @Substitute
    public static double cos(double x) {
        return Angle.cos(x);
    }

    @Substitute
    public static double sinh(double x) {
        return Hyperbolic.sinh(x);
    }

    @Substitute
    public static double cosh(double x) {
        return Hyperbolic.cosh(x);
    }

    @Substitute
    public static double tanh(double x) {
        return Hyperbolic.tanh(x);
    }

    @Substitute
    public static double log(double x) {
        return Logarithms.log(x);
    }

    @Substitute
    public static double log10(double x) {
        return Logarithms.log10(x);
    }

    @Substitute
    public static double log1p(double x) {
        return Logarithms.log1p(x);
    }
}
