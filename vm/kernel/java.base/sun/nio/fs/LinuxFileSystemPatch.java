package sun.nio.fs;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import java.util.ArrayList;
import java.util.List;

@Patch(LinuxFileSystem.class)
final class LinuxFileSystemPatch {
    @Substitute
    List<UnixMountEntryPatch> getMountEntries(String table) {
        List<UnixMountEntryPatch> entries = new ArrayList<>();
        for (List<String> row : FileCalls.table(table, ' ')) {
            if (row.size() >= UnixMountEntryPatch.FIELDS) {
                entries.add(new UnixMountEntryPatch(row));
            }
        }
        return entries;
    }
}
