package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** The functions that HotSpot also computes more closely than {@link StrictMath} does. */
@Patch(Math.class)
final class MathPatch {
    @Substitute
    public static native double sqrt(double x);

    @Substitute
    public static native double sin(double x);

    @Substitute
    public static native double cos(double x);

    @Substitute
    public static native double tan(double x);

    @Substitute
    public static native double exp(double x);

    @Substitute
    public static native double log(double x);

    @Substitute
    public static native double pow(double base, double exponent);

    @Substitute
    public static native double fma(double a, double b, double addend);

    @Substitute
    public static native float fma(float a, float b, float addend);
}
