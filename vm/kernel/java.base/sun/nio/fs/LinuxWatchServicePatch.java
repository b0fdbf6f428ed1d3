package sun.nio.fs;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Errno;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import fulmar.os.OpenFiles;
import java.io.IOException;

@Patch(LinuxWatchService.class)
final class LinuxWatchServicePatch {
    @Substitute
    private static int eventSize() {
        return 16;
    }

    /** Of the watch, the mask, the cookie, the name's length and the name. */
    @Substitute
    private static int[] eventOffsets() {
        return new int[] {0, 4, 8, 12, 16};
    }

    @Substitute
    private static int inotifyInit() throws UnixException {
        return UnixNativeDispatcherPatch.call(Linux.INOTIFY_INIT1, FileCalls.O_CLOEXEC);
    }

    @Substitute
    private static int inotifyAddWatch(int descriptor, long path, int mask) throws UnixException {
        return UnixNativeDispatcherPatch.call(Linux.INOTIFY_ADD_WATCH, descriptor, path, mask);
    }

    @Substitute
    private static void inotifyRmWatch(int descriptor, int watch) throws UnixException {
        UnixNativeDispatcherPatch.call(Linux.INOTIFY_RM_WATCH, descriptor, watch);
    }

    @Substitute
    private static void configureBlocking(int descriptor, boolean blocks) throws UnixException {
        UnixNativeDispatcherPatch.check(OpenFiles.setBlocking(descriptor, blocks));
    }

    /** The poller only reads the first, and others only write the second, so a pipe serves. */
    @Substitute
    private static void socketpair(int[] ends) throws UnixException {
        try {
            System.arraycopy(OpenFiles.pipe(0), 0, ends, 0, ends.length);
        } catch (IOException failure) {
            throw new UnixException(failure.getMessage());
        }
    }

    @Substitute
    private static int poll(int first, int second) throws UnixException {
        int ready;
        do {
            ready = Linux.poll(new int[] {first, Linux.POLLIN, second, Linux.POLLIN}, -1);
        } while (ready == Errno.EINTR);
        return UnixNativeDispatcherPatch.check(ready);
    }
}
