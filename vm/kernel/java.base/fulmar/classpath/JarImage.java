package fulmar.classpath;

import fulmar.os.Struct;
import java.util.ArrayList;
import java.util.zip.CRC32;

/**
 * An entry of the class path as a zip archive: headers that are made here, between contents that stay in the packed
 * file. The packer has worked its size out, and so must agree with this layout.
 */
final class JarImage extends Contents {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    private static final int LOCAL_MAGIC = 0x04034b50;
    private static final int CENTRAL_MAGIC = 0x02014b50;
    private static final int END_MAGIC = 0x06054b50;
    private static final int LOCAL_BYTES = 30;
    private static final int CENTRAL_BYTES = 46;
    private static final int END_BYTES = 22;
    /** From the version that is needed to the length of the name, which both kinds of header have. */
    private static final int SHARED_BYTES = 24;
    /** An extra field with the time in seconds, which unlike the header's own needs no time zone. */
    private static final int TIMESTAMP_BYTES = 9;

    private static final int VERSION = 20;
    private static final int UTF8_NAMES = 1 << 11;
    private static final int DEFLATED = 8;
    private static final int FIRST_DAY_OF_1980 = 1 << 5 | 1;

    /** Stands for a file that is only listed. No inflater takes it for one. */
    private static final byte[] INVALID_BLOCK = {-1};

    private final ArrayList<Contents> pieces = new ArrayList<>();
    /** Where each piece starts, and then the end. */
    private final int[] starts;

    JarImage(Node entry) {
        super(entry.jarSize());
        ArrayList<Node> members = new ArrayList<>();
        collect(entry, members);
        ArrayList<Contents> directory = new ArrayList<>();
        int position = 0;
        int directorySize = 0;
        for (Node member : members) {
            Contents data = data(member);
            byte[] name = Struct.encode(member.path);
            byte[] local = localHeader(member, name, data);
            byte[] central = centralHeader(local, name, position);
            pieces.add(of(local));
            pieces.add(data);
            directory.add(of(central));
            position += local.length + data.size;
            directorySize += central.length;
        }
        pieces.addAll(directory);
        pieces.add(of(end(members.size(), directorySize, position)));
        starts = new int[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            starts[i + 1] = starts[i] + pieces.get(i).size;
        }
    }

    @Override
    void copy(int position, byte[] buffer, int offset, int count) {
        int index = 0;
        for (int high = pieces.size(); high - index > 1;) {
            int middle = (index + high) >>> 1;
            if (starts[middle] <= position) {
                index = middle;
            } else {
                high = middle;
            }
        }
        for (int done = 0; done < count; index++) {
            int part = Math.min(count - done, starts[index + 1] - (position + done));
            pieces.get(index).copy(position + done - starts[index], buffer, offset + done, part);
            done += part;
        }
    }

    private static void collect(Node folder, ArrayList<Node> members) {
        for (int i = 0; i < folder.childCount(); i++) {
            Node child = folder.child(i);
            if (child.kind != Node.IMPLIED_FOLDER) {
                // JarInputStream sees a manifest only at the start.
                members.add(child.path.equals(MANIFEST) ? 0 : members.size(), child);
            }
            if (child.isFolder()) {
                collect(child, members);
            }
        }
    }

    private static Contents data(Node member) {
        return switch (member.kind) {
            case Node.RESOURCE -> of(member);
            case Node.CLASS_FILE -> ClassFiles.deflated(member);
            case Node.LISTED_FILE -> of(INVALID_BLOCK);
            default -> of(new byte[0]);
        };
    }

    private static int checksum(Contents data) {
        CRC32 checksum = new CRC32();
        byte[] buffer = new byte[Math.min(data.size, 8192)];
        for (int position = 0; position < data.size; position += buffer.length) {
            checksum.update(buffer, 0, data.read(position, buffer));
        }
        return (int) checksum.getValue();
    }

    private static byte[] localHeader(Node member, byte[] name, Contents data) {
        int checksum = switch (member.kind) {
            case Node.RESOURCE -> checksum(data);
            case Node.CLASS_FILE -> ClassFiles.checksum(member);
            default -> 0;
        };
        boolean isStored = member.kind == Node.RESOURCE || member.isFolder();
        return new Header(LOCAL_BYTES + name.length).word(LOCAL_MAGIC)
                .half(VERSION).half(UTF8_NAMES).half(isStored ? 0 : DEFLATED).half(0).half(FIRST_DAY_OF_1980)
                .word(checksum).word(data.size).word(member.size()).half(name.length)
                .half(0).copy(name, 0, name.length).bytes;
    }

    private static byte[] centralHeader(byte[] local, byte[] name, int position) {
        final int timestampTag = 0x5455;
        final int hasModifiedTime = 1;
        return new Header(CENTRAL_BYTES + name.length + TIMESTAMP_BYTES).word(CENTRAL_MAGIC)
                .half(VERSION).copy(local, Integer.BYTES, SHARED_BYTES).half(TIMESTAMP_BYTES)
                // No comment, disk or attributes.
                .half(0).half(0).half(0).word(0)
                .word(position).copy(name, 0, name.length)
                .half(timestampTag).half(TIMESTAMP_BYTES - Integer.BYTES).put(1, hasModifiedTime)
                .word((int) PackedFiles.modified()).bytes;
    }

    /** The count may wrap: the library's readers go by the directory's size. */
    private static byte[] end(int count, int directorySize, int directoryStart) {
        return new Header(END_BYTES).word(END_MAGIC)
                .word(0).half(count).half(count).word(directorySize).word(directoryStart).bytes;
    }

    private static final class Header {
        final byte[] bytes;
        private int length;

        Header(int size) {
            bytes = new byte[size];
        }

        Header half(int value) {
            return put(Short.BYTES, value);
        }

        Header word(int value) {
            return put(Integer.BYTES, value);
        }

        Header put(int size, int value) {
            Struct.put(bytes, length, size, value);
            length += size;
            return this;
        }

        Header copy(byte[] source, int offset, int count) {
            System.arraycopy(source, offset, bytes, length, count);
            length += count;
            return this;
        }
    }
}
