package java.time.zone;

import fulmar.Resources;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Only the zones of the program's own providers are registered: the database has an index. */
@Patch(value = ZoneRulesProvider.class, replacesInitializer = true)
final class ZoneRulesProviderPatch {
    @Alias private static CopyOnWriteArrayList<ZoneRulesProvider> PROVIDERS = new CopyOnWriteArrayList<>();
    @Alias private static ConcurrentMap<String, ZoneRulesProvider> ZONES = new ConcurrentHashMap<>();
    @Alias private static Set<String> ZONE_IDS;

    private static ZoneRulesProvider database = new TzdbZoneRulesProvider();

    static {
        if (Resources.exists("META-INF/services/java.time.zone.ZoneRulesProvider")) {
            registerServices();
        }
    }

    private static void registerServices() {
        for (ZoneRulesProvider provider : ServiceLoader.load(ZoneRulesProvider.class)) {
            ZoneRulesProvider.registerProvider(provider);
        }
    }

    @Substitute
    public static synchronized Set<String> getAvailableZoneIds() {
        if (ZONE_IDS == null) {
            // The set has java's order only if it is made from the same kind of table.
            Map<String, ZoneRulesProvider> all = new ConcurrentHashMap<>(512, 0.75f, 2);
            for (String id : database.provideZoneIds()) {
                all.put(id, database);
            }
            all.putAll(ZONES);
            ZONE_IDS = Collections.unmodifiableSet(new HashSet<>(all.keySet()));
        }
        return ZONE_IDS;
    }

    @Substitute
    private static ZoneRulesProvider getProvider(String zoneId) {
        return ZONES.getOrDefault(zoneId, database);
    }

    @Substitute
    private static synchronized void registerProvider0(ZoneRulesProvider provider) {
        for (String id : provider.provideZoneIds()) {
            if (database.provideZoneIds().contains(Objects.requireNonNull(id, "zoneId"))
                    || ZONES.putIfAbsent(id, provider) != null) {
                throw new ZoneRulesException("Unable to register zone as one already registered with that ID: " + id
                        + ", currently loading from provider: " + provider);
            }
        }
        ZONE_IDS = null;
    }
}
