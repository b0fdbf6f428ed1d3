package sun.util.calendar;

import fulmar.SystemProperties;
import fulmar.Table;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each zone from the mapping when it is asked for, where the JDK copies them all to the heap. */
@Patch(value = ZoneInfoFile.class, replacesInitializer = true)
final class ZoneInfoFilePatch {
    @Alias private static Map<String, ZoneInfo> zones = new ConcurrentHashMap<>();
    @Alias private static long CURRT = System.currentTimeMillis() / 1000;

    @Alias private static boolean USE_OLDMAPPING = isOldMappingWanted();
    /** Calendar's number for each ISO day of the week. */
    @Alias private static int[] toCalendarDOW = {-1, 2, 3, 4, 5, 6, 7, 1};

    @Alias private static int[] toSTZTime = {SimpleTimeZone.UTC_TIME, SimpleTimeZone.WALL_TIME, SimpleTimeZone.STANDARD_TIME};

    @Substitute
    public static String[] getZoneIds() {
        List<String> ids = new ArrayList<>(Arrays.asList((String[]) database().get("ids")));
        if (USE_OLDMAPPING) {
            ids.removeAll(((Table) database().get("fixed")).keys());
        }
        return ids.toArray(new String[0]);
    }

    @Substitute
    public static Map<String, String> getAliasMap() {
        Table table = aliases();
        Map<String, String> aliases = new HashMap<>();
        for (int i = 0; i < table.size(); i++) {
            aliases.put(table.key(i), (String) table.value(i));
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
        Table database = database();
        if (!USE_OLDMAPPING && database.get("fixed", id) instanceof String offset) {
            return new ZoneInfo(id, Integer.parseInt(offset));
        }
        String region = aliases().get(id) instanceof String other ? other : id;
        return database.get("rules", region) instanceof byte[] rules
                ? ZoneInfoFile.getZoneInfo(new DataInputStream(new ByteArrayInputStream(rules)), region)
                : null;
    }

    private static boolean isOldMappingWanted() {
        String answer = SystemProperties.get("sun.timezone.ids.oldmapping");
        return "yes".equalsIgnoreCase(answer) || "true".equalsIgnoreCase(answer);
    }

    private static Table aliases() {
        return (Table) database().get(USE_OLDMAPPING ? "oldAliases" : "aliases");
    }

    private static Table database() {
        return Table.open("fulmar/zones");
    }
}
