package sun.security.provider;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(value = SunEntries.class, replacesInitializer = true)
final class SunEntriesPatch {
    @Alias private static String DEF_SECURE_RANDOM_ALGO = "NativePRNG";
}
