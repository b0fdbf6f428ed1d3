package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(File.class)
final class FilePatch {
    /** A subclass may override {@code getPath}, and the system must not be misled by it. */
    @Alias String path;
}
