package fulmar.classpath;

import fulmar.os.Errno;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;

/**
 * Shows the packed class path to the library's file and URL classes, at the paths that the program is given for it.
 *
 * <p>A program that never asks for a location mounts nothing, and links only the static methods here. Those that take
 * the {@code result} of a system call answer in its place if it found no file.
 */
public abstract class Overlay {
    /** Null until a location has been handed out. */
    public static volatile Overlay mounted;

    public static int status(int result, byte[] path, long[] figures) {
        return isAsked(result) ? mounted.status(path, figures) : result;
    }

    public static int open(int result, byte[] path, int flags) {
        return isAsked(result) ? mounted.open(path, flags) : result;
    }

    public static int access(int result, byte[] path, int access) {
        return isAsked(result) ? mounted.access(path, access) : result;
    }

    public static int realPath(int result, byte[] path, byte[] real) {
        return isAsked(result) ? mounted.realPath(path, real) : result;
    }

    /** Takes the names that the system found, or null. */
    public static String[] list(String[] names, byte[] path) {
        return names == null && mounted != null ? mounted.list(path) : names;
    }

    private static boolean isAsked(int result) {
        return result == Errno.ENOENT && mounted != null;
    }

    abstract int status(byte[] path, long[] figures);

    abstract int open(byte[] path, int flags);

    abstract int access(byte[] path, int access);

    abstract int realPath(byte[] path, byte[] real);

    abstract String[] list(byte[] path);

    /** Null unless this is a packed resource. */
    public abstract InputStream stream(String path);

    /** Null unless this is a packed resource or jar. */
    public abstract SeekableByteChannel channel(Path path);

    /** Null unless this is a packed folder. */
    public abstract DirectoryStream<Path> directory(Path path, DirectoryStream.Filter<? super Path> filter);

    /** Null unless this {@code jar:} URL leads into a packed jar. */
    abstract URLConnection connect(URL url) throws MalformedURLException;

    /** The file to read in place of this one, as a zip archive. */
    public abstract String archive(String path);

    /** Throws the error that says what to pack, if this is a file that a packed jar only lists. */
    public abstract void checkPacked(String archive, String name);
}
