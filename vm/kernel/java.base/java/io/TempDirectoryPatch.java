package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.os.RandomNames;
import java.security.SecureRandom;

@Patch(name = "java.io.File$TempDirectory", replacesInitializer = true)
final class TempDirectoryPatch {
    @Alias private static File tmpdir = new File(System.getProperty("java.io.tmpdir"));
    @Alias private static SecureRandom random = new RandomNames();
}
