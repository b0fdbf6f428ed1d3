package java.time.zone;

import fulmar.ZoneDatabase;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each zone when it is asked for. */
final class TzdbZoneRulesProvider extends ZoneRulesProvider {
    private final Map<String, ZoneRules> rules = new ConcurrentHashMap<>();

    @Override
    protected Set<String> provideZoneIds() {
        return ZoneDatabase.ids();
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
        DataInputStream serialized = ZoneDatabase.rules(zoneId);
        if (serialized == null) {
            throw new ZoneRulesException("Unknown time-zone ID: " + zoneId);
        }
        try {
            return (ZoneRules) Ser.read(serialized);
        } catch (IOException | ClassNotFoundException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Override
    protected NavigableMap<String, ZoneRules> provideVersions(String zoneId) {
        NavigableMap<String, ZoneRules> versions = new TreeMap<>();
        versions.put(ZoneDatabase.version(), provideRules(zoneId, false));
        return versions;
    }

    @Override
    public String toString() {
        return "TZDB[" + ZoneDatabase.version() + "]";
    }
}
