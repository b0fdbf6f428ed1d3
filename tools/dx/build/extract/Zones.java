import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import sun.util.calendar.ZoneInfoFile;

/** Gives the time-zone database an index, so that a program reads only the zones that it uses. */
final class Zones {
    private Zones() {}

    static void write(Extract output) throws IOException {
        // TimeZone gives these a fixed offset, whatever the database says.
        Map<String, String> fixed = new TreeMap<>();
        for (String id : List.of("EST", "HST", "MST")) {
            fixed.put(id, Integer.toString(ZoneInfoFile.getZoneInfo(id).getRawOffset()));
        }
        // With sun.timezone.ids.oldmapping, they are aliases instead.
        Map<String, String> oldAliases = new TreeMap<>(ZoneInfoFile.getAliasMap());
        oldAliases.putAll(Map.of("EST", "America/New_York", "HST", "Pacific/Honolulu", "MST", "America/Denver"));
        output.table("zones", new TreeMap<>(Map.of(
                "version", ZoneInfoFile.getVersion(),
                "fixed", fixed,
                "ids", ZoneInfoFile.getZoneIds(),
                "oldAliases", oldAliases,
                "aliases", new TreeMap<>(ZoneInfoFile.getAliasMap()),
                "rules", rules(Path.of(System.getProperty("java.home"), "lib", "tzdb.dat")))));
    }

    /** Each region's serialized rules. */
    private static Map<String, byte[]> rules(Path database) throws IOException {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(database))) {
            if (in.readByte() != 1 || !in.readUTF().equals("TZDB") || in.readShort() != 1) {
                throw new IOException(database + " is not one version of the time-zone database");
            }
            in.readUTF();
            String[] regions = new String[in.readShort()];
            for (int i = 0; i < regions.length; i++) {
                regions[i] = in.readUTF();
            }
            byte[][] rules = new byte[in.readShort()][];
            for (int i = 0; i < rules.length; i++) {
                rules[i] = in.readNBytes(in.readShort());
            }
            Map<String, byte[]> byRegion = new LinkedHashMap<>();
            for (int left = in.readShort(); left > 0; left--) {
                byRegion.put(regions[in.readShort()], rules[in.readShort()]);
            }
            return byRegion;
        }
    }
}
