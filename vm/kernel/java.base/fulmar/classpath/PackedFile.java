package fulmar.classpath;

import fulmar.Resources;

/** The file that the VM runs. */
public final class PackedFile {
    private PackedFile() {}

    /** As it was when the VM started: absolute, and without links. */
    static native String path();

    /** A new, empty file that has no name and lies in memory, or {@code -errno}. */
    static native int scratchFile();

    /** The value of {@code java.class.path}: only the packed file, for a program that does not name the property. */
    public static String classPath() {
        return Resources.exists("fulmar/locations") ? entries() : path();
    }

    private static String entries() {
        return Locations.classPath();
    }
}
