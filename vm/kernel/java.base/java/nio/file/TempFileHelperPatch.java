package java.nio.file;

import fulmar.SystemProperties;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.os.RandomNames;
import java.security.SecureRandom;

@Patch(value = TempFileHelper.class, replacesInitializer = true)
final class TempFileHelperPatch {
    @Alias private static Path tmpdir = Path.of(SystemProperties.initial("java.io.tmpdir"));
    @Alias private static boolean isPosix = true;
    @Alias private static SecureRandom random = new RandomNames();
}
