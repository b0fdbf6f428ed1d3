import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import sun.util.calendar.ZoneInfoFile;

/** Writes the IDs that {@code TimeZone} adds to those of the database. The packer indexes the database itself. */
final class Zones {
    private Zones() {}

    static void write(Extract output) throws IOException {
        Map<String, String> aliases = new TreeMap<>();
        ZoneId.SHORT_IDS.keySet().forEach(id -> aliases.put(id, ZoneInfoFile.getAliasMap().get(id)));
        // These have a fixed offset, unless sun.timezone.ids.oldmapping makes them aliases.
        Map<String, String> oldAliases = Map.of("EST", "America/New_York", "HST", "Pacific/Honolulu", "MST", "America/Denver");
        aliases.putAll(oldAliases);
        Map<String, List<String>> rows = new TreeMap<>();
        aliases.forEach((id, region) -> rows.put(id, oldAliases.containsKey(id)
                ? List.of(region, Integer.toString(ZoneInfoFile.getZoneInfo(id).getRawOffset()))
                : List.of(region)));
        output.table("zones/short-ids", rows);
    }
}
