package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Locale;

/** Finds the end of a word itself: the JDK's break iterator would come with every {@code toLowerCase}. */
@Patch(ConditionalSpecialCasing.class)
final class ConditionalSpecialCasingPatch {
    private static final int SOFT_HYPHEN = 0xad;

    @Alias
    private static native boolean isCased(int codePoint);

    @Substitute
    private static boolean isFinalCased(String text, int index, Locale locale) {
        return wordHasCased(text, index, false) && !wordHasCased(text, index + 1, true);
    }

    /** Whether the word goes on to a cased character, from a place next to one of its letters. */
    private static boolean wordHasCased(String text, int index, boolean forwards) {
        boolean afterDigit = false;
        boolean afterMark = false;
        boolean hasCased = false;
        int joiner = 0;
        while (forwards ? index < text.length() : index > 0) {
            int c = forwards ? text.codePointAt(index) : text.codePointBefore(index);
            index += forwards ? Character.charCount(c) : -Character.charCount(c);
            int type = Character.getType(c);
            boolean isMark = type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK;
            boolean isDigit = type >= Character.DECIMAL_DIGIT_NUMBER && type <= Character.OTHER_NUMBER;
            boolean isBase = isDigit || isWordLetter(c);
            // The JDK's iterator finds a boundary after any surrogate pair but one that starts the text.
            boolean endsWord = Character.isSupplementaryCodePoint(c) && index > 0;
            if (endsWord && !forwards) {
                return hasCased && isBase;
            } else if (isBase) {
                if (joiner != 0 && (isDigit != afterDigit) != isDanda(joiner)) {
                    return false;
                }
                afterDigit = isDigit;
                joiner = 0;
            } else if (joiner == 0 && !afterMark && (joins(c, afterDigit) || isDanda(c) && afterDigit != forwards)) {
                joiner = c;
            } else if (isMark ? forwards && joiner != 0 : type != Character.FORMAT || c == SOFT_HYPHEN) {
                return false;
            }
            // Read backwards, a mark waits for the letter or digit that it is on. One mark is itself cased.
            afterMark = !forwards && !isBase && (isMark || afterMark);
            hasCased |= isCased(c);
            if (hasCased && !afterMark || endsWord && forwards) {
                return hasCased;
            }
        }
        return false;
    }

    /** It joins letters to a number that follows. */
    private static boolean isDanda(int c) {
        return c == 0x964 || c == 0x965;
    }

    /** Kana and kanji form words of their own. */
    private static boolean isWordLetter(int c) {
        boolean isJapanese = c == 0x3005 || c >= 0x3041 && c <= 0x3094 || c >= 0x3099 && c <= 0x30fe && c != 0x309f
                || c >= 0x4e00 && c <= 0x9fa5 || c >= 0xf900 && c <= 0xfa2d;
        return !isJapanese && (Character.isLetter(c) || Character.getType(c) == Character.COMBINING_SPACING_MARK);
    }

    /** Whether one such character may stand between two digits, or between two letters. */
    private static boolean joins(int c, boolean digits) {
        int type = Character.getType(c);
        return "\"'.".indexOf(c) >= 0 || (digits
                ? c == ',' || c == 0x66b
                : c == SOFT_HYPHEN || c == 0x2027 || type == Character.DASH_PUNCTUATION || type == Character.CONNECTOR_PUNCTUATION);
    }
}
