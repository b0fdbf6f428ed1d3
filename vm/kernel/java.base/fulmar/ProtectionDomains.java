package fulmar;

import fulmar.os.FileCalls;
import fulmar.os.Struct;
import fulmar.reflect.Metadata;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import sun.net.www.ParseUtil;

/** Where classes come from. The program's come from the packed file, as they would from a jar. */
public final class ProtectionDomains {
    public static final ProtectionDomain LIBRARY = new ProtectionDomain(null, null);
    public static final ProtectionDomain PROGRAM = new ProtectionDomain(
            new CodeSource(packedFile(), (CodeSigner[]) null), new Permissions(), PackedLoader.PROGRAM, null);

    /** What Linux adds to the name of a file that has since been removed or replaced. */
    private static final String REPLACED = " (deleted)";

    private ProtectionDomains() {}

    /** Null without {@code /proc}. */
    private static URL packedFile() {
        String path = fileMappedAt(Metadata.START);
        try {
            return path == null ? null : ParseUtil.fileToEncodedURL(new File(path));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** A line of {@code maps} starts with {@code START-END} in hexadecimal, and ends with the file's path. */
    private static String fileMappedAt(long address) {
        byte[] maps = FileCalls.contents("/proc/self/maps");
        for (String line : FileCalls.split(maps == null ? "" : Struct.decode(maps), '\n')) {
            int path = line.indexOf('/');
            int dash = line.indexOf('-');
            if (path >= 0 && Long.parseUnsignedLong(line, 0, dash, 16) <= address
                    && address < Long.parseUnsignedLong(line, dash + 1, line.indexOf(' '), 16)) {
                return line.substring(path, line.length() - (line.endsWith(REPLACED) ? REPLACED.length() : 0));
            }
        }
        return null;
    }
}
