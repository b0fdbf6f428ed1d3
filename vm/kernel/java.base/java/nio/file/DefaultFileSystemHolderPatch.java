package java.nio.file;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.nio.file.spi.FileSystemProvider;

@Patch(name = "java.nio.file.FileSystems$DefaultFileSystemHolder")
final class DefaultFileSystemHolderPatch {
    @Original("getDefaultProvider")
    private static native FileSystemProvider namedProvider();

    @Substitute
    private static FileSystemProvider getDefaultProvider() {
        boolean isNamed = System.getProperty("java.nio.file.spi.DefaultFileSystemProvider") != null;
        return isNamed ? namedProvider() : sun.nio.fs.DefaultFileSystemProvider.instance();
    }
}
