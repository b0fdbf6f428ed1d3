package jdk.nio.zipfs;

import fulmar.classpath.Overlay;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Map;
import java.util.Set;

/** Opens the packed file as the jar that it stands for, and explains a class file that a packed jar only lists. */
@Patch(ZipFileSystemProvider.class)
final class ZipFileSystemProviderPatch {
    @Original("uriToPath")
    private native Path fileOf(URI uri);

    @Substitute
    protected Path uriToPath(URI uri) {
        return archive(fileOf(uri));
    }

    @Original("newFileSystem")
    private native FileSystem open(Path path, Map<String, ?> environment) throws IOException;

    @Substitute
    public FileSystem newFileSystem(Path path, Map<String, ?> environment) throws IOException {
        return open(archive(path), environment);
    }

    @Original("newInputStream")
    private native InputStream openStream(Path path, OpenOption... options) throws IOException;

    @Substitute
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        checkPacked(path);
        return openStream(path, options);
    }

    @Original("newByteChannel")
    private native SeekableByteChannel openChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException;

    @Substitute
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        checkPacked(path);
        return openChannel(path, options, attributes);
    }

    private static Path archive(Path path) {
        if (Overlay.mounted == null || path.getFileSystem() != FileSystems.getDefault()) {
            return path;
        }
        String archive = Overlay.mounted.archive(path.toString());
        return archive.equals(path.toString()) ? path : Path.of(archive);
    }

    private static void checkPacked(Path path) {
        if (Overlay.mounted != null && path instanceof ZipPath) {
            String name = path.toAbsolutePath().normalize().toString().substring(1);
            Overlay.mounted.checkPacked(path.getFileSystem().toString(), name);
        }
    }
}
