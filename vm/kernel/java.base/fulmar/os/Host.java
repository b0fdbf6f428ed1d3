package fulmar.os;

/** Facts about the machine and the process. */
public final class Host {
    public static final int ACCOUNT_NAME = 0;
    public static final int ACCOUNT_HOME = 5;

    private Host() {}

    /** The processor, as {@code os.arch} names it. */
    public static native String architecture();

    public static native String kernelRelease();

    /** The bytes in a native pointer. */
    public static native int addressSize();

    public static native int pageSize();

    public static native String workingDirectory();

    /** A column of the user's entry, as {@code /etc/passwd} has them, or {@code "?"}. */
    public static native String account(int column);

    /** The name of the system's time zone, which may be no known one's. */
    public static native String timeZone();

    /** The seconds by which local time is now ahead of UTC. */
    public static native int zoneOffset();

    /** The processor time that this thread has had. */
    public static native long threadCpuNanos();

    /** Nanoseconds since 1970. */
    public static native long wallClockNanos();
}
