package java.io;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;

@Patch(FileCleanable.class)
final class FileCleanablePatch {
    @Substitute
    private static void cleanupClose0(int descriptor, long handle) throws IOException {
        if (descriptor != -1) {
            Descriptors.check(Descriptors.close(descriptor));
        }
    }
}
