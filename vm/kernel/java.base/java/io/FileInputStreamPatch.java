package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;

@Patch(FileInputStream.class)
final class FileInputStreamPatch {
    @Alias private FileDescriptor fd;

    @Substitute
    private int read0() throws IOException {
        byte[] one = new byte[1];
        return readBytes(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Substitute
    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        FileDescriptorPatch.checkRange(bytes, offset, length);
        if (length == 0) {
            return 0;
        }
        int count = Descriptors.check(Descriptors.read(FileDescriptorPatch.number(fd), bytes, offset, length));
        return count == 0 ? -1 : count;
    }

    @Substitute
    private int available0() throws IOException {
        FileDescriptorPatch.number(fd);
        return 0;
    }
}
