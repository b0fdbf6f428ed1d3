package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Processes;
import fulmar.os.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

@Patch(ProcessEnvironment.class)
final class ProcessEnvironmentPatch {
    /** Names and values by turns. */
    @Substitute
    private static byte[][] environ() {
        List<byte[]> parts = new ArrayList<>();
        for (byte[] entry : Struct.getStrings(Processes.environment())) {
            int equals = 0;
            while (entry[equals] != '=') {
                equals++;
            }
            parts.add(Arrays.copyOf(entry, equals));
            parts.add(Arrays.copyOfRange(entry, equals + 1, entry.length));
        }
        return parts.toArray(new byte[0][]);
    }
}
