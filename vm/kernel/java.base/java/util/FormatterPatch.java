package java.util;

import fulmar.Resources;
import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.text.LocaleTags;

/** The JDK's parser is a regular expression, which every user of {@code printf} would link and compile. */
@Patch(value = Formatter.class, replacesInitializer = true)
final class FormatterPatch {
    /** The program's own providers may change the numbers of any locale. */
    private static final boolean HAS_NUMBER_PROVIDERS =
            Resources.exists("META-INF/services/java.text.spi.DecimalFormatSymbolsProvider")
                    || Resources.exists("META-INF/services/java.text.spi.NumberFormatProvider");

    @Patch(name = "java.util.Formatter$FixedString")
    static final class Literal {
        @Alias
        Literal(FormatterPatch formatter, String format, int start, int end) {}
    }

    @Patch(name = "java.util.Formatter$Flags")
    static final class Flags {
        @Alias static Flags UPPERCASE;

        @Alias
        private native Flags add(Flags other);
    }

    @Patch(name = "java.util.Formatter$Conversion")
    static final class Conversion {
        @Alias static native boolean isValid(char conversion);
        @Alias static native boolean isGeneral(char conversion);
        @Alias static native boolean isCharacter(char conversion);
        @Alias static native boolean isInteger(char conversion);
        @Alias static native boolean isFloat(char conversion);
    }

    @Patch(name = "java.util.Formatter$FormatSpecifier")
    static final class Specifier {
        @Alias private Flags f;
        @Alias private boolean dt;
        @Alias private char c;

        @Alias
        Specifier(FormatterPatch formatter, char conversion) {}

        @Alias private native void index(String format, int start, int end);
        @Alias private native void flags(String format, int start, int end);
        @Alias private native void width(String format, int start, int end);
        @Alias private native void precision(String format, int start, int end);
        @Alias private native void conversion(char conversion);
        @Alias private native void checkDateTime();
        @Alias private native void checkGeneral();
        @Alias private native void checkCharacter();
        @Alias private native void checkInteger();
        @Alias private native void checkFloat();
        @Alias private native void checkText();

        /** Reads {@code [index$][flags][width][.precision][t]conversion}, and returns where it ends. */
        private int parse(String format, int start) {
            int indexEnd = afterDigits(format, start);
            int flags = indexEnd > start && charAt(format, indexEnd) == '$' ? indexEnd + 1 : start;
            int width = flags;
            while ("-#+ 0,(<".indexOf(charAt(format, width)) >= 0) {
                width++;
            }
            int precision = afterDigits(format, width);
            int letter = charAt(format, precision) == '.' ? afterDigits(format, precision + 1) : precision;
            if (letter == precision + 1 || !isConversion(charAt(format, letter))) {
                throw new UnknownFormatConversionException(String.valueOf(format.charAt(start)));
            }
            index(format, flags > start ? start : -1, flags);
            flags(format, flags, width);
            width(format, precision > width ? width : -1, precision);
            precision(format, letter > precision ? precision : -1, letter);
            char first = format.charAt(letter);
            dt = (first == 't' || first == 'T') && isConversion(charAt(format, letter + 1));
            if (dt && first == 'T') {
                f.add(Flags.UPPERCASE);
            }
            conversion(format.charAt(dt ? ++letter : letter));
            check();
            return letter + 1;
        }

        private void check() {
            if (dt) {
                checkDateTime();
            } else if (Conversion.isGeneral(c)) {
                checkGeneral();
            } else if (Conversion.isCharacter(c)) {
                checkCharacter();
            } else if (Conversion.isInteger(c)) {
                checkInteger();
            } else if (Conversion.isFloat(c)) {
                checkFloat();
            } else {
                checkText();
            }
        }

        @Substitute
        private char getZero(Locale locale) {
            return isPlain(locale) ? '0' : foreignZero(locale);
        }

        @Substitute
        private StringBuilder localizedMagnitude(
                StringBuilder text, CharSequence digits, int offset, Flags flags, int width, Locale locale) {
            return isPlain(locale)
                    ? plainMagnitude(text, digits, offset, flags, width, null)
                    : foreignMagnitude(text, digits, offset, flags, width, locale);
        }

        /** A rule removes its branches for other locales. */
        @Original("localizedMagnitude")
        private native StringBuilder plainMagnitude(
                StringBuilder text, CharSequence digits, int offset, Flags flags, int width, Locale locale);

        @Original("localizedMagnitude")
        private native StringBuilder foreignMagnitude(
                StringBuilder text, CharSequence digits, int offset, Flags flags, int width, Locale locale);

        @Original("getZero")
        private native char foreignZero(Locale locale);
    }

    @Substitute
    private List<Object> parse(String format) {
        List<Object> parts = new ArrayList<>();
        for (int at = 0; at < format.length();) {
            int sign = format.indexOf('%', at);
            int end = sign < 0 ? format.length() : sign;
            if (end > at) {
                parts.add(new Literal(this, format, at, end));
                at = end;
            } else if (++at == format.length()) {
                throw new UnknownFormatConversionException("%");
            } else if (Conversion.isValid(format.charAt(at))) {
                parts.add(new Specifier(this, format.charAt(at++)));
            } else {
                Specifier specifier = new Specifier(this, 's');
                at = specifier.parse(format, at);
                parts.add(specifier);
            }
        }
        return parts;
    }

    static boolean isPlain(Locale locale) {
        return LocaleTags.isPlain(locale) && !HAS_NUMBER_PROVIDERS;
    }

    private static char charAt(String format, int index) {
        return index < format.length() ? format.charAt(index) : 0;
    }

    private static int afterDigits(String format, int index) {
        while (charAt(format, index) >= '0' && charAt(format, index) <= '9') {
            index++;
        }
        return index;
    }

    private static boolean isConversion(char c) {
        return c == '%' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z';
    }
}
