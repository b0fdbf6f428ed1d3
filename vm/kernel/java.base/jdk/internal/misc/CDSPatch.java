package jdk.internal.misc;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** There is no archive of shared classes. */
@Patch(value = CDS.class, replacesInitializer = true)
final class CDSPatch {
    @Substitute
    public static void initializeFromArchive(Class<?> type) {}

    @Substitute
    public static long getRandomSeedForDumping() {
        return 0;
    }
}
