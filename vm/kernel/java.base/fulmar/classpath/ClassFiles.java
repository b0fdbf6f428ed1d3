package fulmar.classpath;

import fulmar.LeftOut;
import fulmar.Resources;
import fulmar.Unsupported;
import fulmar.Vm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The bytes of the program's class files, which are packed, deflated, only if it is seen to read them. */
final class ClassFiles {
    static final String SUFFIX = ".class";

    // A class file's record, whose offset in words is its node's value.
    private static final int SIZE = 0;
    private static final int CHECKSUM = 4;
    private static final int DEFLATED_SIZE = 8;
    private static final int DEFLATED = 12;

    private static final int STORE = Vm.findResource("fulmar/class-files", 0);

    private ClassFiles() {}

    /** Opening one is a way to ask whether it exists, so only reading fails if it is not packed. */
    static InputStream open(Node file) {
        if (file.kind == Node.CLASS_FILE) {
            return new ByteArrayInputStream(inflate(file));
        }
        LeftOut.checkFile(file.path);
        return new InputStream() {
            @Override
            public int read() throws IOException {
                // Code that can do without the bytes expects no error.
                throw new IOException(notPacked(file).getMessage());
            }
        };
    }

    static LinkageError notPacked(Node file) {
        LeftOut.checkFile(file.path);
        return Unsupported.notPacked("The class file " + file.path, "--class-files");
    }

    static int size(Node file) {
        return file.kind == Node.CLASS_FILE ? word(file, SIZE) : file.value;
    }

    static int checksum(Node file) {
        return word(file, CHECKSUM);
    }

    static Contents deflated(Node file) {
        return new Contents.Part(STORE, record(file) + DEFLATED, word(file, DEFLATED_SIZE));
    }

    static byte[] inflate(Node file) {
        byte[] deflated = Resources.bytes(STORE, record(file) + DEFLATED, word(file, DEFLATED_SIZE));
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
        return Resources.word(STORE, record(file) + field);
    }

    private static int record(Node file) {
        return file.value * Integer.BYTES;
    }
}
