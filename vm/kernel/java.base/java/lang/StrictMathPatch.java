package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** The functions that the JDK takes from fdlibm's C, which the VM must match bit for bit. */
@Patch(StrictMath.class)
final class StrictMathPatch {
    @Substitute public static native double sin(double x);
    @Substitute public static native double cos(double x);
    @Substitute public static native double tan(double x);
    @Substitute public static native double asin(double x);
    @Substitute public static native double acos(double x);
    @Substitute public static native double atan(double x);
    @Substitute public static native double atan2(double y, double x);
    @Substitute public static native double sinh(double x);
    @Substitute public static native double cosh(double x);
    @Substitute public static native double tanh(double x);
    @Substitute public static native double log(double x);
    @Substitute public static native double log10(double x);
    @Substitute public static native double log1p(double x);
    @Substitute public static native double expm1(double x);
    @Substitute public static native double IEEEremainder(double dividend, double divisor);

    @Substitute
    public static double sqrt(double x) {
        return Math.sqrt(x);
    }
}
