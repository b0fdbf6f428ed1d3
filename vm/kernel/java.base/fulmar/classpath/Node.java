package fulmar.classpath;

import fulmar.Resources;
import fulmar.Vm;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/**
 * An entry of the class path, which is one of the packer's inputs, or a file or folder in one. It is read from the
 * index that {@code docs/format.md} describes.
 */
final class Node {
    static final int FOLDER = 0;
    /** A folder for which its jar has no entry. A class loader does not find it. */
    static final int IMPLIED_FOLDER = 1;
    static final int JAR = 2;
    static final int RESOURCE = 3;
    static final int CLASS_FILE = 4;
    /** A file without its bytes: a class file, or a resource that was left out. */
    static final int LISTED_FILE = 5;

    private static final int KIND_BITS = 3;
    private static final int ROW_BYTES = 8;
    private static final int MAIN_ENTRY = 8;
    private static final int CODE_SOURCE_ENTRY = 12;

    private static final int INDEX = Vm.findResource("fulmar/class-path", 0);

    /** Its children are the entries, in class-path order. */
    static final Node ROOT = new Node(null, "", 0);

    /** The entry that this is, or is in. */
    final Node entry;
    /** Within the entry. A folder's ends with a slash, unless it is empty. */
    final String path;
    final int kind;
    /** Its offset in the index, which no other node has. */
    final int row;
    /** Where a folder's children are, how many resources of this name come first, or what {@link ClassFiles} needs. */
    final int value;

    private Node(Node entry, String path, int row) {
        this(entry, path, row, word(row + Integer.BYTES));
    }

    private Node(Node entry, String path, int row, int valueAndKind) {
        this.entry = entry == null ? this : entry;
        this.path = path;
        this.row = row;
        kind = valueAndKind & (1 << KIND_BITS) - 1;
        value = valueAndKind >>> KIND_BITS;
    }

    /** The entry that holds the main class. */
    static Node mainEntry() {
        return ROOT.child(word(MAIN_ENTRY));
    }

    /** Whether the code source of this entry's classes is the packed file itself. */
    boolean isPackedFile() {
        return word(CODE_SOURCE_ENTRY) >= 0 && ROOT.child(word(CODE_SOURCE_ENTRY)).row == row;
    }

    /** This entry as a jar, even if it is a folder. */
    Node asJar() {
        return new Node(null, "", row, value << KIND_BITS | JAR);
    }

    /** The size of this entry's {@link JarImage}. */
    int jarSize() {
        return word(value - Integer.BYTES);
    }

    boolean isFolder() {
        return kind == FOLDER || kind == IMPLIED_FOLDER;
    }

    /** The last name of its path, or an entry's own. */
    String name() {
        return nameAt(row);
    }

    int childCount() {
        return word(value);
    }

    Node child(int index) {
        int child = childRow(index);
        return this == ROOT ? new Node(null, "", child) : new Node(entry, path + nameAt(child), child);
    }

    /** What lies at a path below this folder or jar, or null. A folder's closing slash may be left out. */
    Node find(String below) {
        Node node = this;
        for (int start = 0, end; node != null && start < below.length(); start = end) {
            end = below.indexOf('/', start) + 1;
            end = end == 0 ? below.length() : end;
            String name = below.substring(start, end);
            Node child = node.childNamed(name);
            node = child == null && !name.endsWith("/") ? node.childNamed(name + "/") : child;
        }
        return node;
    }

    /** The names of a folder's children, without slashes. */
    String[] list() {
        String[] names = new String[childCount()];
        for (int i = 0; i < names.length; i++) {
            String name = nameAt(childRow(i));
            names[i] = name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
        }
        return names;
    }

    /** As in java, a folder reads as its names, a line for each, unless it is in a jar. */
    InputStream open() {
        if (kind == RESOURCE) {
            return Resources.open(path, value);
        } else if (!isFolder()) {
            return ClassFiles.open(this);
        }
        StringBuilder lines = new StringBuilder();
        for (String name : entry.kind == JAR ? new String[0] : list()) {
            lines.append(name).append('\n');
        }
        return new ByteArrayInputStream(StringPatch.toUtf8(lines.toString()));
    }

    int size() {
        return switch (kind) {
            case JAR -> jarSize();
            case RESOURCE -> Vm.resourceSize(Vm.findResource(path, value));
            case CLASS_FILE, LISTED_FILE -> ClassFiles.size(this);
            default -> 0;
        };
    }

    private Node childNamed(String name) {
        for (int low = 0, high = childCount(); low < high;) {
            int middle = (low + high) >>> 1;
            int order = nameAt(childRow(middle)).compareTo(name);
            if (order == 0) {
                return child(middle);
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return null;
    }

    private int childRow(int index) {
        return value + Integer.BYTES + index * ROW_BYTES;
    }

    private static String nameAt(int row) {
        int reference = word(row);
        int coder = reference & 1;
        int name = row + (reference >>> 1);
        byte[] length = Resources.bytes(INDEX, name, Character.BYTES);
        byte[] bytes = Resources.bytes(INDEX, name + length.length, (length[0] & 0xff | (length[1] & 0xff) << 8) << coder);
        return (String) (Object) new StringPatch(bytes, (byte) coder);
    }

    private static int word(int offset) {
        return Resources.word(INDEX, offset);
    }
}
