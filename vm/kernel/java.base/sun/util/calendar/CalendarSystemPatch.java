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
            calendars.put("gregorian", CalendarSystem.getGregorianCalendar());
            calendars.put("julian", new JulianCalendar());
        }
        if (name.equals("japanese") && !calendars.containsKey(name)) {
            calendars.put(name, LocalGregorianCalendar.getLocalGregorianCalendar(name));
        }
        return calendars.get(name);
    }
}
