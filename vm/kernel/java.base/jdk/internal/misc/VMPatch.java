package jdk.internal.misc;

import fulmar.SystemProperties;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import fulmar.os.Host;
import java.util.List;

/** The library is booted from the start: each part sets itself up when it is first used. */
@Patch(value = VM.class, replacesInitializer = true)
final class VMPatch {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private static volatile boolean isShutDown;

    @Substitute
    public static void shutdown() {
        isShutDown = true;
    }

    @Substitute
    public static boolean isShutdown() {
        return isShutDown;
    }

    @Substitute
    public static boolean isSystemDomainLoader(ClassLoader loader) {
        return loader == null;
    }

    /** The kernel lists the real identifier, and then the effective one. */
    @Substitute
    public static boolean isSetUID() {
        for (List<String> line : FileCalls.table("/proc/self/status", '\t')) {
            if ((line.get(0).equals("Uid:") || line.get(0).equals("Gid:")) && !line.get(1).equals(line.get(2))) {
                return true;
            }
        }
        return false;
    }

    @Substitute
    public static ClassLoader latestUserDefinedLoader() {
        return ClassLoader.getSystemClassLoader();
    }

    @Substitute
    public static String getSavedProperty(String key) {
        return SystemProperties.fixed(key);
    }

    @Substitute
    public static long maxDirectMemory() {
        return Runtime.getRuntime().maxMemory();
    }

    @Substitute
    public static long getNanoTimeAdjustment(long seconds) {
        long now = Host.wallClockNanos();
        long difference = now / NANOS_PER_SECOND - seconds;
        return Math.abs(difference) >= 1L << 32 ? -1 : difference * NANOS_PER_SECOND + now % NANOS_PER_SECOND;
    }
}
