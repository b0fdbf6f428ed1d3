package java.time.zone;

import fulmar.Table;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each zone from the mapping when it is asked for. */
final class TzdbZoneRulesProvider extends ZoneRulesProvider {
    private final Table database = Table.open("fulmar/zones");
    private final Table regions = (Table) database.get("rules");
    private final Map<String, ZoneRules> rules = new ConcurrentHashMap<>();

    @Override
    protected Set<String> provideZoneIds() {
        return regions.keys();
    }

    @Override
    protected ZoneRules provideRules(String zoneId, boolean forCaching) {
        ZoneRules found = rules.get(zoneId);
        if (found == null) {
            found = read(zoneId);
            rules.put(zoneId, found);
        }
        return found;
    }

    private ZoneRules read(String zoneId) {
        if (!(regions.get(zoneId) instanceof byte[] bytes)) {
            throw new ZoneRulesException("Unknown time-zone ID: " + zoneId);
        }
        try {
            return (ZoneRules) Ser.read(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException | ClassNotFoundException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Override
    protected NavigableMap<String, ZoneRules> provideVersions(String zoneId) {
        NavigableMap<String, ZoneRules> versions = new TreeMap<>();
        versions.put((String) database.get("version"), provideRules(zoneId, false));
        return versions;
    }

    @Override
    public String toString() {
        return "TZDB[" + database.get("version") + "]";
    }
}
