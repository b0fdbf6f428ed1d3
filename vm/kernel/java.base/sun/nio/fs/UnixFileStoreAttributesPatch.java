package sun.nio.fs;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.os.FileCalls;

@Patch(UnixFileStoreAttributes.class)
final class UnixFileStoreAttributesPatch {
    @Alias private long f_frsize;
    @Alias private long f_blocks;
    @Alias private long f_bfree;
    @Alias private long f_bavail;

    void read(byte[] path) throws UnixException {
        long[] figures = new long[FileCalls.SPACE_FIGURES];
        UnixNativeDispatcherPatch.check(FileCalls.space(path, figures));
        f_frsize = figures[FileCalls.BLOCK_SIZE];
        f_blocks = figures[FileCalls.TOTAL_BLOCKS];
        f_bfree = figures[FileCalls.FREE_BLOCKS];
        f_bavail = figures[FileCalls.USABLE_BLOCKS];
    }
}
