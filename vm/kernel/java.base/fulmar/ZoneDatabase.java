package fulmar;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.Set;

/**
 * The time-zone database, which the packer has split so that a run reads only the zones that it uses.
 *
 * <p>The table {@code regions} has, for each ID, the position of its serialized rules in the resource {@code rules},
 * and the ID that it is an alias of, if it is one. Two bytes there give the length of what follows.
 */
public final class ZoneDatabase {
    private static final String FOLDER = "fulmar/zones/";
    private static final Table REGIONS = Table.open(FOLDER + "regions");

    private ZoneDatabase() {}

    public static String version() {
        return Resources.text(FOLDER + "version", 0);
    }

    /** In order. */
    public static Set<String> ids() {
        return REGIONS.keys();
    }

    /** The ID that this one is an alias of, or null. */
    public static String target(String id) {
        String[] row = REGIONS.fields(id);
        return row == null || row.length == 1 ? null : row[1];
    }

    /** The serialized rules, or null for an unknown ID. */
    public static DataInputStream rules(String id) {
        String place = REGIONS.get(id);
        if (place == null) {
            return null;
        }
        int resource = Vm.findResource(FOLDER + "rules", 0);
        int position = Integer.parseInt(place);
        int length = (char) Resources.word(resource, position);
        return new DataInputStream(new ByteArrayInputStream(Resources.bytes(resource, position + Character.BYTES, length)));
    }
}
