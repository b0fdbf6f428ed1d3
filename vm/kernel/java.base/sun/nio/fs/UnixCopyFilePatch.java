package sun.nio.fs;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.Errno;
import fulmar.os.Linux;
import jdk.internal.misc.Unsafe;

@Patch(UnixCopyFile.class)
final class UnixCopyFilePatch {
    private static final int CHUNK = 1 << 20;
    private static final int BUFFER_SIZE = 16 * 1024;

    @Substitute
    static void transfer(int to, int from, long cancelFlag) throws UnixException {
        int count;
        do {
            count = Linux.call(Linux.SENDFILE, to, from, 0, CHUNK);
            if (count == Errno.EINVAL || count == Errno.ENOSYS) {
                count = copySome(to, from);
            }
            boolean isCancelled = cancelFlag != 0 && Unsafe.getUnsafe().getIntVolatile(null, cancelFlag) != 0;
            UnixNativeDispatcherPatch.check(isCancelled ? Errno.ECANCELED : count);
        } while (count > 0);
    }

    /** For files that the system cannot copy by itself, as in {@code /proc}. */
    private static int copySome(int to, int from) throws UnixException {
        byte[] bytes = new byte[BUFFER_SIZE];
        int count = Descriptors.read(from, bytes, 0, bytes.length);
        for (int at = 0; at < count; ) {
            at += UnixNativeDispatcherPatch.check(Descriptors.write(to, bytes, at, count - at));
        }
        return count;
    }
}
