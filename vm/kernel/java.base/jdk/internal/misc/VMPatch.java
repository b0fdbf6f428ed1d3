package jdk.internal.misc;

import fulmar.SystemProperties;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Host;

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

    @Substitute
    public static ClassLoader latestUserDefinedLoader() {
        return ClassLoader.getSystemClassLoader();
    }

    @Substitute
    public static String getSavedProperty(String key) {
        return SystemProperties.initial(key);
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
