package sun.util.calendar;

import fulmar.SystemProperties;
import fulmar.Table;
import fulmar.ZoneDatabase;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each zone when it is asked for, where the JDK copies them all to the heap. */
@Patch(value = ZoneInfoFile.class, replacesInitializer = true)
final class ZoneInfoFilePatch {
    /** For each ID that only {@code TimeZone} knows, its region, and for three of them a fixed offset. */
    private static final Table SHORT_IDS = Table.open("fulmar/zones/short-ids");

    @Alias private static Map<String, ZoneInfo> zones = new ConcurrentHashMap<>();
    @Alias private static long CURRT = System.currentTimeMillis() / 1000;

    @Alias private static boolean USE_OLDMAPPING = isOldMappingWanted();
    /** Calendar's number for each ISO day of the week. */
    @Alias private static int[] toCalendarDOW = {-1, 2, 3, 4, 5, 6, 7, 1};

    @Alias private static int[] toSTZTime = {SimpleTimeZone.UTC_TIME, SimpleTimeZone.WALL_TIME, SimpleTimeZone.STANDARD_TIME};

    @Substitute
    public static String[] getZoneIds() {
        List<String> ids = new ArrayList<>(ZoneDatabase.ids());
        for (String id : SHORT_IDS.keys()) {
            if (fixedOffset(id) != null && !USE_OLDMAPPING) {
                ids.add(id);
            }
        }
        for (String id : SHORT_IDS.keys()) {
            if (fixedOffset(id) == null) {
                ids.add(id);
            }
        }
        return ids.toArray(new String[0]);
    }

    @Substitute
    public static Map<String, String> getAliasMap() {
        Map<String, String> aliases = new HashMap<>();
        List<String> ids = new ArrayList<>(ZoneDatabase.ids());
        ids.addAll(SHORT_IDS.keys());
        for (String id : ids) {
            String target = target(id);
            if (target != null) {
                aliases.put(id, target);
            }
        }
        return Collections.unmodifiableMap(aliases);
    }

    @Substitute
    private static ZoneInfo getZoneInfo0(String id) throws Exception {
        ZoneInfo zone = zones.get(id);
        if (zone == null && (zone = read(id)) != null) {
            zones.put(id, zone);
        }
        return zone;
    }

    private static ZoneInfo read(String id) throws Exception {
        String offset = USE_OLDMAPPING ? null : fixedOffset(id);
        if (offset != null) {
            return new ZoneInfo(id, Integer.parseInt(offset));
        }
        String target = target(id);
        String region = target == null ? id : target;
        DataInputStream rules = ZoneDatabase.rules(region);
        return rules == null ? null : ZoneInfoFile.getZoneInfo(rules, region);
    }

    private static String fixedOffset(String id) {
        String[] row = SHORT_IDS.fields(id);
        return row == null || row.length == 1 ? null : row[1];
    }

    /** The region that this ID is an alias of, or null. */
    private static String target(String id) {
        String region = USE_OLDMAPPING || fixedOffset(id) == null ? SHORT_IDS.get(id) : null;
        return region == null ? ZoneDatabase.target(id) : region;
    }

    private static boolean isOldMappingWanted() {
        String answer = SystemProperties.get("sun.timezone.ids.oldmapping");
        return "yes".equalsIgnoreCase(answer) || "true".equalsIgnoreCase(answer);
    }
}
