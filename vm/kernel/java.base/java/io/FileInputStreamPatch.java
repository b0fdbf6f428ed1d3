package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import fulmar.os.FileStatus;
import fulmar.os.OpenFiles;
import java.util.Arrays;

@Patch(FileInputStream.class)
abstract class FileInputStreamPatch extends InputStream {
    @Alias private FileDescriptorPatch fd;

    @Substitute
    private void open0(String path) throws FileNotFoundException {
        fd.open(path, FileCalls.O_RDONLY);
    }

    @Substitute
    private int read0() throws IOException {
        return fd.read();
    }

    @Substitute
    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return fd.read(bytes, offset, length);
    }

    /** Fills one array if the size is known. The JDK's would link {@code Formatter} for one message. */
    @Substitute
    public byte[] readAllBytes() throws IOException {
        long size = length0() - position0();
        if (size > Integer.MAX_VALUE) {
            throw new OutOfMemoryError("Required array size too large");
        }
        byte[] known = size > 0 ? readNBytes((int) size) : new byte[0];
        byte[] rest = super.readNBytes(Integer.MAX_VALUE);
        if (known.length == 0 || rest.length == 0) {
            return known.length == 0 ? rest : known;
        }
        byte[] all = Arrays.copyOf(known, known.length + rest.length);
        System.arraycopy(rest, 0, all, known.length, rest.length);
        return all;
    }

    @Substitute
    private long length0() throws IOException {
        return OpenFiles.size(fd.number());
    }

    /** Only sizes an array, so a pipe, which has no position, is at its start. */
    @Substitute
    private long position0() throws IOException {
        return Math.max(OpenFiles.seek(fd.number(), 0, OpenFiles.FROM_POSITION), 0);
    }

    @Substitute
    private long skip0(long count) throws IOException {
        long start = OpenFiles.position(fd.number());
        return OpenFiles.check(OpenFiles.seek(fd.number(), count, OpenFiles.FROM_POSITION)) - start;
    }

    @Substitute
    private int available0() throws IOException {
        int number = fd.number();
        FileStatus status = FileStatus.of(number);
        int waiting = status.is(FileStatus.REGULAR) ? -1 : OpenFiles.waiting(number);
        if (waiting >= 0) {
            return waiting;
        }
        long left = OpenFiles.size(number) - OpenFiles.position(number);
        return (int) Math.max(0, Math.min(left, Integer.MAX_VALUE));
    }
}
