package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;

@Patch(value = FileDescriptor.class, replacesInitializer = true)
final class FileDescriptorPatch {
    @Alias static FileDescriptorPatch in = new FileDescriptorPatch(0);
    @Alias static FileDescriptorPatch out = new FileDescriptorPatch(1);
    @Alias static FileDescriptorPatch err = new FileDescriptorPatch(2);

    @Alias private int fd;

    @Substitute
    private FileDescriptorPatch(int fd) {
        this.fd = fd;
    }

    /** The number of a descriptor that must still be open. */
    static int number(FileDescriptor descriptor) throws IOException {
        int number = ((FileDescriptorPatch) (Object) descriptor).fd;
        if (number == -1) {
            throw new IOException("Stream Closed");
        }
        return number;
    }

    static void checkRange(byte[] bytes, int offset, int length) {
        if (offset < 0 || length < 0 || length > bytes.length - offset) {
            throw new IndexOutOfBoundsException();
        }
    }

    @Substitute
    private void close0() throws IOException {
        int number = fd;
        fd = -1;
        // The standard descriptors stay taken, so that no file is later opened in their place.
        if (number > 2) {
            Descriptors.check(Descriptors.close(number));
        }
    }
}
