package sun.nio.ch;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.FileStatus;
import java.io.FileDescriptor;
import java.io.IOException;

@Patch(FileKey.class)
final class FileKeyPatch {
    @Alias private long st_dev;
    @Alias private long st_ino;

    @Substitute
    private void init(FileDescriptor file) throws IOException {
        FileStatus status = FileStatus.of(Transfers.number(file));
        Descriptors.check(status.failure);
        st_dev = status.figures[FileStatus.DEVICE];
        st_ino = status.figures[FileStatus.INODE];
    }
}
