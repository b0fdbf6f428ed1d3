package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import fulmar.os.FileStatus;
import fulmar.os.OpenFiles;

@Patch(FileInputStream.class)
final class FileInputStreamPatch {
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
