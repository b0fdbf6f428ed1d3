package fulmar.classpath;

import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/** Finds the program's resources, as java's application class loader does. */
public final class ClassPath {
    private ClassPath() {}

    /** The first resource of this name, or null. */
    public static InputStream open(String name) {
        Node node = find(name);
        if (node != null) {
            return node.open();
        }
        // The library reads some of its own resources through this loader.
        return name.startsWith("META-INF/") ? null : LibraryResources.open(name);
    }

    /** At most {@code limit} of them, in class-path order. */
    public static List<URL> urls(String name, int limit) {
        ArrayList<URL> urls = new ArrayList<>();
        for (int i = 0; i < Node.ROOT.childCount() && urls.size() < limit; i++) {
            Node entry = Node.ROOT.child(i);
            if (findIn(entry, name) != null) {
                urls.add(Locations.url(entry, entry.kind == Node.JAR ? name : withoutDots(name)));
            }
        }
        return urls;
    }

    /** The first of this name, or null. */
    static Node find(String name) {
        Node node = null;
        for (int i = 0; node == null && i < Node.ROOT.childCount(); i++) {
            node = findIn(Node.ROOT.child(i), name);
        }
        return node;
    }

    /** A name in a folder is a path, and one in a jar is taken as it is. */
    private static Node findIn(Node entry, String name) {
        if (entry.kind == Node.JAR) {
            Node node = name.isEmpty() ? null : entry.find(name);
            return node == null || node.kind == Node.IMPLIED_FOLDER ? null : node;
        }
        String path = name.startsWith("/") ? null : withoutDots(name);
        return path == null ? null : entry.find(path);
    }

    /** The same relative path without empty names, {@code .} and {@code ..}. Null if it leads out of its root. */
    static String withoutDots(String path) {
        StringBuilder plain = new StringBuilder();
        for (int start = 0, end; start < path.length(); start = end + 1) {
            end = path.indexOf('/', start);
            end = end < 0 ? path.length() : end;
            String name = path.substring(start, end);
            if (name.equals("..")) {
                if (plain.length() == 0) {
                    return null;
                }
                plain.setLength(plain.toString().lastIndexOf('/', plain.length() - 2) + 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                plain.append(name).append(end < path.length() ? "/" : "");
            }
        }
        return plain.toString();
    }
}
