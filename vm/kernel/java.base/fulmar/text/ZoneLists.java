package fulmar.text;

import fulmar.Table;
import java.util.LinkedHashSet;
import java.util.Set;

/** Lists the zones that have names in the JDK's order, which decides what an ambiguous name is parsed as. */
public final class ZoneLists {
    /** For a bundle's name, the number of an order. For that number, positions in the table of keys. */
    private static final String ORDERS = "fulmar/locale/zone-orders";
    private static final String ENGLISH = "fulmar/locale/english-zones";

    /** A row that has only an ID and a number has the names of the row of that number. */
    private static final int SHARING_FIELDS = 2;

    private ZoneLists() {}

    public static Set<String> ids(LocalePages names, String[] tags) {
        Table orders = Table.open(ORDERS);
        Set<String> ids = new LinkedHashSet<>();
        for (String tag : tags) {
            String order = orders.get(names.bundleName(tag));
            for (String position : order == null ? new String[0] : orders.fields(order)) {
                String id = names.ownKey(Integer.parseInt(position), tag);
                if (id != null) {
                    ids.add(id);
                }
            }
        }
        return ids;
    }

    /** Every zone's ID and names in English, or null if the program was packed with a database of its own. */
    public static String[][] english() {
        Values rows = Values.find(ENGLISH, "");
        if (rows == null) {
            return null;
        }
        String[][] zones = new String[rows.size()][];
        for (int i = 0; i < zones.length; i++) {
            String[] row = (String[]) rows.get(i);
            zones[i] = row.length == SHARING_FIELDS ? zones[Integer.parseInt(row[1])].clone() : row;
            zones[i][0] = row[0];
        }
        return zones;
    }
}
