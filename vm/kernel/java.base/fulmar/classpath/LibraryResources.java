package fulmar.classpath;

import fulmar.PackedClasses;
import fulmar.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

/** The class library's own resources. Its class files are found, and cannot be read. */
public final class LibraryResources {
    private LibraryResources() {}

    /** Null if there is no such resource. */
    public static InputStream open(String name) {
        return isPacked(name) ? Resources.open(name) : openClassFile(name);
    }

    /** Null if there is no such resource. */
    public static URL url(String name) {
        return isPacked(name) ? ResourceUrls.of(name) : classFileUrl(name);
    }

    /** Null if there is no such class. */
    public static InputStream openClassFile(String name) {
        return isClassFile(name) ? new Unreadable(name) : null;
    }

    /** Null if there is no such class. */
    public static URL classFileUrl(String name) {
        return isClassFile(name) ? ResourceUrls.of(name) : null;
    }

    /** The library's resources come before the program's of the same name. The kernel's tables are none. */
    private static boolean isPacked(String name) {
        if (name.startsWith("fulmar/") || !Resources.exists(name)) {
            return false;
        }
        Node own = ClassPath.find(name);
        return own == null || own.kind == Node.RESOURCE && own.value > 0;
    }

    private static boolean isClassFile(String name) {
        if (!name.endsWith(ClassFiles.SUFFIX) || ClassPath.find(name) != null) {
            return false;
        }
        String type = name.substring(0, name.length() - ClassFiles.SUFFIX.length());
        return type.indexOf('.') < 0 && PackedClasses.exists(type.replace('/', '.'));
    }

    /** No option helps, so this is no {@code LinkageError}. After an {@code IOException}, libraries use reflection. */
    private static final class Unreadable extends InputStream {
        private final String name;

        Unreadable(String name) {
            this.name = name;
        }

        @Override
        public int read() throws IOException {
            throw new IOException("Fulmar does not support reading the class library's class files: " + name);
        }
    }
}
