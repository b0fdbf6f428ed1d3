package java.io;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;

@Patch(value = FileOutputStream.class, replacesInitializer = true)
final class FileOutputStreamPatch {
    @Alias private FileDescriptorPatch fd;

    @Substitute
    private void open0(String path, boolean append) throws FileNotFoundException {
        fd.open(path, FileCalls.O_WRONLY | FileCalls.O_CREAT | (append ? FileCalls.O_APPEND : FileCalls.O_TRUNC));
    }

    @Substitute
    public void write(int value) throws IOException {
        fd.write(new byte[] {(byte) value}, 0, 1);
    }

    @Substitute
    public void write(byte[] bytes) throws IOException {
        fd.write(bytes, 0, bytes.length);
    }

    @Substitute
    public void write(byte[] bytes, int offset, int length) throws IOException {
        fd.write(bytes, offset, length);
    }
}
