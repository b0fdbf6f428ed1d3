package sun.nio.fs;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.os.Struct;
import java.util.List;

@Patch(UnixMountEntry.class)
final class UnixMountEntryPatch {
    static final int FIELDS = 4;

    @Alias private byte[] name;
    @Alias private byte[] dir;
    @Alias private byte[] fstype;
    @Alias private byte[] opts;

    UnixMountEntryPatch(List<String> fields) {
        name = unescape(fields.get(0));
        dir = unescape(fields.get(1));
        fstype = unescape(fields.get(2));
        opts = unescape(fields.get(3));
    }

    private static byte[] unescape(String field) {
        return Struct.encode(
                field.replace("\\040", " ").replace("\\011", "\t").replace("\\012", "\n").replace("\\134", "\\"));
    }
}
