package java.time.format;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.time.chrono.Chronology;
import java.time.chrono.JapaneseChronology;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Numbers the Japanese eras here, so that a rule can stop the JDK's code from linking that calendar. */
@Patch(DateTimeTextProvider.class)
final class DateTimeTextProviderPatch {
    /** How much higher {@code Calendar} numbers them. */
    private static final int ERA_SHIFT = 2;
    private static final int BEFORE_MEIJI = -999;

    @Substitute
    public String getText(Chronology calendar, TemporalField field, long value, TextStyle style, Locale locale) {
        if (isJapaneseEra(calendar, field)) {
            value = value == BEFORE_MEIJI ? 0 : value + ERA_SHIFT;
        }
        return plainText(calendar, field, value, style, locale);
    }

    @Substitute
    public Iterator<Map.Entry<String, Long>> getTextIterator(
            Chronology calendar, TemporalField field, TextStyle style, Locale locale) {
        Iterator<Map.Entry<String, Long>> names = plainTexts(calendar, field, style, locale);
        if (names == null || !isJapaneseEra(calendar, field)) {
            return names;
        }
        List<Map.Entry<String, Long>> eras = new ArrayList<>();
        while (names.hasNext()) {
            Map.Entry<String, Long> era = names.next();
            eras.add(Map.entry(era.getKey(), era.getValue() == 0 ? BEFORE_MEIJI : era.getValue() - ERA_SHIFT));
        }
        return eras.iterator();
    }

    private static boolean isJapaneseEra(Chronology calendar, TemporalField field) {
        return field == ChronoField.ERA && calendar instanceof JapaneseChronology;
    }

    @Original("getText")
    private native String plainText(Chronology calendar, TemporalField field, long value, TextStyle style, Locale locale);

    @Original("getTextIterator")
    private native Iterator<Map.Entry<String, Long>> plainTexts(
            Chronology calendar, TemporalField field, TextStyle style, Locale locale);
}
