package sun.util.calendar;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

@Patch(CalendarSystem.class)
final class CalendarSystemPatch {
    @Alias private static ConcurrentMap<String, CalendarSystem> calendars;

    /** Makes them without reflection. */
    @Substitute
    public static synchronized CalendarSystem forName(String name) {
        if (calendars == null) {
            calendars = new ConcurrentHashMap<>();
        }
        CalendarSystem calendar = calendars.get(name);
        if (calendar == null && (calendar = make(name)) != null) {
            calendars.put(name, calendar);
        }
        return calendar;
    }

    private static CalendarSystem make(String name) {
        return switch (name) {
            case "gregorian" -> CalendarSystem.getGregorianCalendar();
            case "julian" -> new JulianCalendar();
            case "japanese" -> LocalGregorianCalendar.getLocalGregorianCalendar(name);
            default -> null;
        };
    }
}
