package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Double.class)
final class DoublePatch {
    @Substitute
    public static native long doubleToRawLongBits(double value);

    @Substitute
    public static native double longBitsToDouble(long bits);

    /** The JDK trims the zeros with a regular expression, which every user of a format would link. */
    @Substitute
    public static String toHexString(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        long bits = Double.doubleToRawLongBits(value);
        String digits = Long.toHexString(bits & (1L << 52) - 1 | 1L << 52);
        int end = digits.length();
        while (end > 2 && digits.charAt(end - 1) == '0') {
            end--;
        }
        int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
        String start = Math.abs(value) < Double.MIN_NORMAL ? "0x0." : "0x1.";
        return (bits < 0 ? "-" : "") + start + digits.substring(1, end) + "p" + exponent;
    }
}
