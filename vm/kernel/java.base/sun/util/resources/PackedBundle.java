package sun.util.resources;

import fulmar.Table;
import java.util.Set;

/** One locale's data of one kind. It extends the class that every provider can cast to. */
final class PackedBundle extends TimeZoneNamesBundle {
    private static final int ZONE_FIELDS = 7;

    private final Table table;
    private final boolean hasZones;

    PackedBundle(Table table, boolean hasZones, PackedBundle parent) {
        this.table = table;
        this.hasZones = hasZones;
        setParent(parent);
    }

    @Override
    public Object handleGetObject(String key) {
        Object value = table.get(key);
        if (hasZones && value instanceof String[] names) {
            String[] zone = new String[ZONE_FIELDS];
            zone[0] = key;
            System.arraycopy(names, 0, zone, 1, names.length);
            return zone;
        }
        return value;
    }

    @Override
    protected Set<String> handleKeySet() {
        return table.keys();
    }

    @Override
    protected Object[][] getContents() {
        throw new InternalError("a packed bundle is never copied");
    }
}
