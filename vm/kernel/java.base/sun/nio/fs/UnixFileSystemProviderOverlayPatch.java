package sun.nio.fs;

import fulmar.classpath.Overlay;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;

/** Reads the packed class path's folders and files, which have no descriptors. */
@Patch(UnixFileSystemProvider.class)
final class UnixFileSystemProviderOverlayPatch {
    @Original("newDirectoryStream")
    private native DirectoryStream<Path> openFolder(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException;

    @Substitute
    public DirectoryStream<Path> newDirectoryStream(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        boolean mayBePacked = Overlay.mounted != null && path instanceof UnixPath && filter != null;
        DirectoryStream<Path> packed = mayBePacked ? Overlay.mounted.directory(path, filter) : null;
        return packed == null ? openFolder(path, filter) : packed;
    }

    @Original("newByteChannel")
    private native SeekableByteChannel openFile(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException;

    @Substitute
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        boolean mayBePacked = Overlay.mounted != null && path instanceof UnixPath
                && options.size() == (options.contains(StandardOpenOption.READ) ? 1 : 0);
        SeekableByteChannel packed = mayBePacked ? Overlay.mounted.channel(path) : null;
        return packed == null ? openFile(path, options, attributes) : packed;
    }
}
