package fulmar.classpath;

import fulmar.Resources;
import fulmar.Unsupported;
import fulmar.Vm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import jdk.internal.misc.Unsafe;

/** The bytes of the program's class files, which are packed, deflated, only if it is seen to read them. */
final class ClassFiles {
    static final String SUFFIX = ".class";

    // A class file's record, whose offset in words is its node's value.
    private static final int SIZE = 0;
    private static final int CHECKSUM = 4;
    private static final int DEFLATED_SIZE = 8;
    private static final int DEFLATED = 12;

    private ClassFiles() {}

    /** Opening one is a way to ask whether it exists, so only reading fails if it is not packed. */
    static InputStream open(Node file) {
        if (file.kind == Node.CLASS_FILE) {
            return new ByteArrayInputStream(inflate(file));
        }
        return new InputStream() {
            @Override
            public int read() throws IOException {
                // Code that can do without the bytes expects no error.
                throw new IOException(notPacked(file).getMessage());
            }
        };
    }

    static LinkageError notPacked(Node file) {
        return Unsupported.notPacked("The class file " + file.path, "--class-files");
    }

    static int size(Node file) {
        return file.kind == Node.CLASS_FILE ? word(file, SIZE) : file.value;
    }

    static int checksum(Node file) {
        return word(file, CHECKSUM);
    }

    /** The deflated bytes, in the form that {@link Vm#resource} gives. */
    static long deflated(Node file) {
        return (long) word(file, DEFLATED_SIZE) << Integer.SIZE | record(file) + DEFLATED;
    }

    static byte[] inflate(Node file) {
        byte[] deflated = new byte[word(file, DEFLATED_SIZE)];
        Unsafe.getUnsafe().copyMemory(
                null, record(file) + DEFLATED, deflated, Unsafe.ARRAY_BYTE_BASE_OFFSET, deflated.length);
        byte[] bytes = new byte[size(file)];
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(deflated);
            inflater.inflate(bytes);
            return bytes;
        } catch (DataFormatException impossible) {
            throw new InternalError(impossible);
        } finally {
            inflater.end();
        }
    }

    private static int word(Node file, int field) {
        return Unsafe.getUnsafe().getInt(null, record(file) + field);
    }

    private static long record(Node file) {
        return Resources.address(Vm.resource("fulmar/class-files", 0)) + (long) file.value * Integer.BYTES;
    }
}
