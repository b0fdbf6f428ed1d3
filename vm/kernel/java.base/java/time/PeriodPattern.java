package java.time;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rule sends {@code Period}'s calls here, which puts off compiling its pattern until a period is parsed. */
final class PeriodPattern {
    private static String source;
    private static int sourceFlags;
    private static volatile Pattern compiled;

    private PeriodPattern() {}

    static Pattern compile(String regex, int flags) {
        source = regex;
        sourceFlags = flags;
        return null;
    }

    static Matcher matcher(Pattern absent, CharSequence text) {
        if (compiled == null) {
            compiled = Pattern.compile(source, sourceFlags);
        }
        return compiled.matcher(text);
    }
}
