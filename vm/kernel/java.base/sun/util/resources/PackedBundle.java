package sun.util.resources;

import fulmar.text.LocalePages;
import fulmar.text.ZoneLists;
import java.util.Set;

/** One locale's data of one kind, with what it inherits. It extends the class that every provider can cast to. */
final class PackedBundle extends TimeZoneNamesBundle {
    private static final int ZONE_FIELDS = 7;

    private final LocalePages pages;
    /** The locale, and then its ancestors. */
    private final String[] tags;
    private final boolean hasZones;

    PackedBundle(LocalePages pages, String[] tags, boolean hasZones) {
        this.pages = pages;
        this.tags = tags;
        this.hasZones = hasZones;
    }

    @Override
    public boolean containsKey(String key) {
        return pages.contains(key, tags);
    }

    @Override
    public Object handleGetObject(String key) {
        Object value = pages.get(key, tags);
        if (hasZones && value instanceof String[] names) {
            String[] zone = new String[ZONE_FIELDS];
            zone[0] = key;
            System.arraycopy(names, 0, zone, 1, names.length);
            return zone;
        }
        return value;
    }

    /** The providers list only the keys of zones. */
    @Override
    protected Set<String> handleKeySet() {
        return ZoneLists.ids(pages, tags);
    }

    @Override
    protected Object[][] getContents() {
        throw new InternalError("a packed bundle is never copied");
    }
}
