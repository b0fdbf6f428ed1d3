package fulmar.classpath;

import fulmar.PackedLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;

/** Where classes come from: the program's have a domain for each entry of the class path. */
public final class ProtectionDomains {
    public static final ProtectionDomain LIBRARY = new ProtectionDomain(null, null);

    private static final ProtectionDomain[] OF_ENTRIES = new ProtectionDomain[Node.ROOT.childCount()];

    private ProtectionDomains() {}

    /** Takes a class of the program. A lambda's is its host's. */
    public static ProtectionDomain of(Class<?> type) {
        String name = type.getName().replace('.', '/');
        Node file = ClassPath.find(name + ClassFiles.SUFFIX);
        if (file == null && name.contains("$$")) {
            file = ClassPath.find(name.substring(0, name.lastIndexOf("$$")) + ClassFiles.SUFFIX);
        }
        return type.isArray() ? LIBRARY : of(file == null ? Node.mainEntry() : file.entry);
    }

    private static synchronized ProtectionDomain of(Node entry) {
        int index = 0;
        while (Node.ROOT.child(index).row != entry.row) {
            index++;
        }
        if (OF_ENTRIES[index] == null) {
            CodeSource source = new CodeSource(Locations.codeSource(entry), (CodeSigner[]) null);
            OF_ENTRIES[index] = new ProtectionDomain(source, new Permissions(), PackedLoader.PROGRAM, null);
        }
        return OF_ENTRIES[index];
    }
}
