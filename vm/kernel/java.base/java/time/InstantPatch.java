package java.time;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Instant.class)
final class InstantPatch {
    private static final long DAYS_IN_CYCLE = 146_097;
    private static final int YEARS_IN_CYCLE = 400;
    private static final int SECONDS_IN_DAY = 86_400;

    @Alias private long seconds;
    @Alias private int nanos;

    /** Writes what {@code ISO_INSTANT} does, without linking and making all of the standard formatters. */
    @Substitute
    @Override
    public String toString() {
        long day = Math.floorDiv(seconds, SECONDS_IN_DAY);
        // The calendar repeats, and an instant may lie beyond the last date.
        LocalDate date = LocalDate.ofEpochDay(Math.floorMod(day, DAYS_IN_CYCLE));
        long year = date.getYear() + Math.floorDiv(day, DAYS_IN_CYCLE) * YEARS_IN_CYCLE;
        String digits = Long.toString(Math.abs(year));
        String time = LocalTime.ofSecondOfDay(Math.floorMod(seconds, SECONDS_IN_DAY)).withNano(nanos).toString();
        return (year < 0 ? "-" : year > 9999 ? "+" : "") + "0000".substring(Math.min(digits.length(), 4)) + digits
                + date.toString().substring("1970".length()) + 'T' + time + (time.length() == "00:00".length() ? ":00Z" : "Z");
    }
}
