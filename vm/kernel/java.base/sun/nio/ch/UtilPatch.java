package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Util.class)
final class UtilPatch {
    private static final long MAX_KEPT_BYTES = 128 * 1024;

    /** By default the JDK lets each thread keep a copy as large as the largest array that it ever transferred. */
    @Substitute
    private static long getMaxCachedBufferSize() {
        return Long.getLong("jdk.nio.maxCachedBufferSize", MAX_KEPT_BYTES);
    }
}
