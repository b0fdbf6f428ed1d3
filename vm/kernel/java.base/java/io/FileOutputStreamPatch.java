package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;

@Patch(value = FileOutputStream.class, replacesInitializer = true)
final class FileOutputStreamPatch {
    @Alias private FileDescriptor fd;

    @Substitute
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Substitute
    public void write(byte[] bytes) throws IOException {
        writeAll(bytes, 0, bytes.length);
    }

    @Substitute
    public void write(byte[] bytes, int offset, int length) throws IOException {
        writeAll(bytes, offset, length);
    }

    private void writeAll(byte[] bytes, int offset, int length) throws IOException {
        FileDescriptorPatch.checkRange(bytes, offset, length);
        while (length > 0) {
            int count = Descriptors.check(Descriptors.write(FileDescriptorPatch.number(fd), bytes, offset, length));
            offset += count;
            length -= count;
        }
    }
}
