package java.time.format;

import java.time.temporal.TemporalField;

/** The letters of a pattern that need locale data. A rule packs each only if a pattern may have it. */
final class PatternLetters {
    private PatternLetters() {}

    static DateTimeFormatterBuilder appendText(DateTimeFormatterBuilder builder, TemporalField field, TextStyle style) {
        return builder.appendText(field, style);
    }

    static DateTimeFormatterBuilder appendDayPeriodText(DateTimeFormatterBuilder builder, TextStyle style) {
        return builder.appendDayPeriodText(style);
    }

    static DateTimeFormatterBuilder appendLocalizedOffset(DateTimeFormatterBuilder builder, TextStyle style) {
        return builder.appendLocalizedOffset(style);
    }

    static DateTimeFormatterBuilder appendZoneText(DateTimeFormatterBuilder builder, TextStyle style) {
        return builder.appendZoneText(style);
    }

    static DateTimeFormatterBuilder appendGenericZoneText(DateTimeFormatterBuilder builder, TextStyle style) {
        return builder.appendGenericZoneText(style);
    }
}
