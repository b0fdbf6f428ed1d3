package fulmar.os;

/**
 * System calls, with the numbers, flags and structures of Linux's generic 64-bit interface on every target.
 * A failure returns {@code -errno}.
 */
public final class Linux {
    public static final int FSETXATTR = 7;
    public static final int FGETXATTR = 10;
    public static final int FLISTXATTR = 13;
    public static final int FREMOVEXATTR = 16;
    public static final int GETCWD = 17;
    public static final int EVENTFD2 = 19;
    public static final int EPOLL_CREATE1 = 20;
    public static final int EPOLL_CTL = 21;
    public static final int EPOLL_PWAIT = 22;
    public static final int DUP3 = 24;
    public static final int FCNTL = 25;
    public static final int INOTIFY_INIT1 = 26;
    public static final int INOTIFY_ADD_WATCH = 27;
    public static final int INOTIFY_RM_WATCH = 28;
    public static final int IOCTL = 29;
    public static final int MKNODAT = 33;
    public static final int MKDIRAT = 34;
    public static final int UNLINKAT = 35;
    public static final int SYMLINKAT = 36;
    public static final int LINKAT = 37;
    public static final int RENAMEAT = 38;
    public static final int FTRUNCATE = 46;
    public static final int FACCESSAT = 48;
    public static final int FCHMOD = 52;
    public static final int FCHMODAT = 53;
    public static final int FCHOWNAT = 54;
    public static final int OPENAT = 56;
    public static final int PIPE2 = 59;
    public static final int GETDENTS64 = 61;
    public static final int LSEEK = 62;
    public static final int READ = 63;
    public static final int WRITE = 64;
    public static final int READV = 65;
    public static final int WRITEV = 66;
    public static final int PREAD = 67;
    public static final int PWRITE = 68;
    public static final int SENDFILE = 71;
    public static final int READLINKAT = 78;
    public static final int FSYNC = 82;
    public static final int FDATASYNC = 83;
    public static final int WAITID = 95;
    public static final int KILL = 129;
    public static final int UNAME = 160;
    public static final int GETPID = 172;
    public static final int GETTID = 178;
    public static final int SOCKET = 198;
    public static final int SOCKETPAIR = 199;
    public static final int BIND = 200;
    public static final int LISTEN = 201;
    public static final int CONNECT = 203;
    public static final int GETSOCKNAME = 204;
    public static final int GETPEERNAME = 205;
    public static final int SENDTO = 206;
    public static final int RECVFROM = 207;
    public static final int SETSOCKOPT = 208;
    public static final int GETSOCKOPT = 209;
    public static final int SHUTDOWN = 210;
    public static final int MUNMAP = 215;
    public static final int MMAP = 222;
    public static final int MSYNC = 227;
    public static final int MINCORE = 232;
    public static final int MADVISE = 233;
    public static final int ACCEPT4 = 242;
    public static final int WAIT4 = 260;
    public static final int PRLIMIT = 261;
    public static final int GETRANDOM = 278;

    public static final short POLLIN = 0x1;
    public static final short POLLOUT = 0x4;
    public static final short POLLERR = 0x8;
    public static final short POLLHUP = 0x10;
    public static final short POLLNVAL = 0x20;

    private static final int MAX_ARGUMENTS = 6;

    private Linux() {}

    /** Makes a call once. Where {@code blocks} has an array, its address takes the place of that argument. */
    public static native long invoke(int call, long a, long b, long c, long d, long e, long f, byte[][] blocks);

    /** Each request is two words: a descriptor, and the events wanted under those that happened. */
    public static native int poll(int[] requests, int millis);

    /** The one structure whose size Java must ask for. Its last eight bytes are the caller's data. */
    public static native int epollEventSize();

    public static native long currentThread();

    /** Makes a live thread's call, if it is waiting in one, fail with {@code EINTR}. */
    public static native void interruptCall(long thread);

    /**
     * Returns the signal's old action, or -1 if programs may not change it. Action 0 is the system's default, 1 ignores
     * it, 2 calls {@code Entry.signal}, and 3 ignores it in this process but not in its children.
     */
    public static native int replaceSignalAction(int signal, int action);

    public static native void raise(int signal);

    /** Makes a call once, and allocates nothing. */
    public static long attempt(int call, long a, long b, long c, long d) {
        return invoke(call, a, b, c, d, 0, 0, null);
    }

    /**
     * Makes a call once. An argument is an {@code Integer}, a {@code Long}, or a {@code byte[]} that the call may
     * read and write, and that a zero follows.
     */
    public static long attemptWith(int call, Object... arguments) {
        long[] words = new long[MAX_ARGUMENTS];
        byte[][] blocks = new byte[arguments.length][];
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof byte[] block) {
                blocks[i] = block;
            } else {
                words[i] = ((Number) arguments[i]).longValue();
            }
        }
        return invoke(call, words[0], words[1], words[2], words[3], words[4], words[5], blocks);
    }

    /** As {@link #attemptWith}, and again if a signal interrupts it. */
    public static int call(int call, Object... arguments) {
        long result;
        do {
            result = attemptWith(call, arguments);
        } while (result == Errno.EINTR);
        return (int) result;
    }
}
