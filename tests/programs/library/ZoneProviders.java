//! vm: -Djava.time.zone.DefaultZoneRulesProvider=ZoneProviders$Main
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.time.zone.ZoneRulesProvider;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A property replaces the database of zones, and services and calls add to it. */
public class ZoneProviders {
    private static class Fixed extends ZoneRulesProvider {
        private final String id;
        private final int hours;

        Fixed(String id, int hours) {
            this.id = id;
            this.hours = hours;
        }

        @Override protected Set<String> provideZoneIds() { return Collections.singleton(id); }
        @Override protected ZoneRules provideRules(String zone, boolean forCaching) { return ZoneOffset.ofHours(hours).getRules(); }
        @Override protected NavigableMap<String, ZoneRules> provideVersions(String zone) { return new TreeMap<>(); }
        @Override public String toString() { return "Fixed" + hours; }
    }

    public static final class Main extends Fixed {
        public Main() {
            super("Europe/Paris", 5);
        }
    }

    public static final class Extra extends Fixed {
        public Extra() {
            super("Moon/Base", 7);
        }
    }

    public static void main(String[] args) {
        Attempts.print(new TreeSet<>(ZoneId.getAvailableZoneIds()), Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")));
        Attempts.show("absent", () -> ZoneId.of("Asia/Tokyo"));
        Attempts.tryTo("twice", () -> ZoneRulesProvider.registerProvider(new Fixed("Moon/Base", 1)));
        Attempts.tryTo("nameless", () -> ZoneRulesProvider.registerProvider(new Fixed(null, 1)));
        ZoneRulesProvider.registerProvider(new Fixed("Asia/Tokyo", 2));
        Attempts.print(new TreeSet<>(ZoneId.getAvailableZoneIds()), ZoneId.of("Asia/Tokyo").getRules(), ZoneRulesProvider.refresh());
    }
}
