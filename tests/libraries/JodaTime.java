//! jar: joda-time.jar from libjoda-time-java

import java.util.Locale;
import org.joda.time.*;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.PeriodFormat;

public class JodaTime {
    public static void main(String[] args) {
        DateTime start = DateTime.parse("2023-03-25T12:00:00Z").withZone(DateTimeZone.forID("Europe/Berlin"));
        DateTime end = start.plusDays(1);
        System.out.println(end + " " + Hours.hoursBetween(start, end));
        System.out.println(DateTimeFormat.forPattern("EEEE d MMMM y").withLocale(Locale.GERMANY).print(end));
        System.out.println(PeriodFormat.wordBased(Locale.FRENCH).print(new Period(start, end.plusMinutes(95))));
    }
}
