package jdk.internal.math;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** The JDK reads hexadecimal with a regular expression, which every {@code parseDouble} would link. */
@Patch(FloatingDecimal.class)
final class FloatingDecimalPatch {
    /** Beyond it, every number is zero or infinite, however many digits a string can hold. */
    private static final long HUGE_EXPONENT = 1L << 40;

    @Substitute
    static FloatingDecimal.ASCIIToBinaryConverter parseHexString(String text) {
        boolean isNegative = text.charAt(0) == '-';
        int at = text.charAt(0) == '0' ? 2 : 3;
        // The number is bits * 2^exponent. The lowest bit is set if any that do not fit are.
        long bits = 0;
        long exponent = 0;
        boolean hasDigits = false;
        for (boolean inFraction = false;; at++) {
            int digit = Character.digit(charAt(text, at), 16);
            if (digit >= 0) {
                hasDigits = true;
                boolean fits = bits >>> 58 == 0;
                bits = fits ? bits << 4 | digit : bits | Math.min(digit, 1);
                exponent += (fits ? 0 : 4) - (inFraction ? 4 : 0);
            } else if (charAt(text, at) == '.' && !inFraction) {
                inFraction = true;
            } else {
                break;
            }
        }
        if (!hasDigits || (charAt(text, at) | ' ') != 'p') {
            throw malformed(text);
        }
        exponent += readExponent(text, at + 1);
        double wide = Double.longBitsToDouble(encode(bits, exponent, 52, Double.MAX_EXPONENT));
        float narrow = Float.intBitsToFloat((int) encode(bits, exponent, 23, Float.MAX_EXPONENT));
        return new FloatingDecimal.PreparedASCIIToBinaryBuffer(isNegative ? -wide : wide, isNegative ? -narrow : narrow);
    }

    private static long readExponent(String text, int at) {
        boolean isNegative = charAt(text, at) == '-';
        int start = isNegative || charAt(text, at) == '+' ? at + 1 : at;
        long exponent = 0;
        for (at = start; Character.digit(charAt(text, at), 10) >= 0; at++) {
            exponent = Math.min(exponent * 10 + text.charAt(at) - '0', HUGE_EXPONENT);
        }
        if (at == start || at + ("fFdD".indexOf(charAt(text, at)) < 0 ? 0 : 1) != text.length()) {
            throw malformed(text);
        }
        return isNegative ? -exponent : exponent;
    }

    /** The IEEE 754 bits nearest to {@code bits * 2^exponent}, with ties to even. */
    private static long encode(long bits, long exponent, int fractionBits, int bias) {
        long scale = Math.max(exponent + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits), 1 - bias);
        long dropped = scale - fractionBits - exponent;
        if (bits == 0 || dropped >= Long.SIZE) {
            return 0;
        } else if (scale > bias) {
            return 2L * bias + 1 << fractionBits;
        }
        long kept = dropped <= 0 ? bits << -dropped : bits + (1L << dropped - 1) - 1 + (bits >>> dropped & 1) >>> dropped;
        // The leading bit, and any carry, add to the exponent's field.
        return (scale + bias - 1 << fractionBits) + kept;
    }

    /** Zero past the end, and for all that is not ASCII. */
    private static char charAt(String text, int index) {
        return index < text.length() && text.charAt(index) < 0x80 ? text.charAt(index) : 0;
    }

    private static NumberFormatException malformed(String text) {
        return new NumberFormatException("For input string: \"" + text + "\"");
    }
}
