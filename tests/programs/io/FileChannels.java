//! vm: -Xmx8m

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;

/** Channels, locks, and direct and mapped buffers, at offsets past 4 GiB. */
public class FileChannels {
    static final long FAR = (5L << 30) + 3;

    public static void main(String[] args) throws Exception {
        Path path = Files.createTempFile(Path.of("."), "channel", null);
        try (FileChannel file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE)) {
            transfers(file);
            mappings(file);
            FileLock lock = file.lock(FAR, 10, false);
            Attempts.show("overlap", () -> file.tryLock(FAR + 9, 1, true));
            Attempts.print(file.tryLock(3, 10, true).isShared(), lock.isValid());
            lock.release();
            Attempts.print(file.truncate(FAR).size(), file.position());
            Thread.currentThread().interrupt();
            Attempts.show("interrupted", file::size);
            Attempts.print(Thread.interrupted(), file.isOpen(), Files.exists(path));
        }
        try (var file = AsynchronousFileChannel.open(File.createTempFile("async", null, new File(".")).toPath(), READ, WRITE)) {
            Attempts.print(file.write(text("later"), 2).get(), file.read(ByteBuffer.allocate(9), 0).get());
        }
        directBuffers();
    }

    static ByteBuffer text(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    static void transfers(FileChannel file) throws IOException {
        Attempts.print(file.write(new ByteBuffer[] {text("ab"), text("cde")}), file.write(text("far away"), FAR));
        file.force(false);
        ByteBuffer[] parts = {ByteBuffer.allocate(3), ByteBuffer.allocateDirect(9)};
        Attempts.print(file.position(FAR).read(parts), parts[0].array(), parts[1].get(1), file.read(parts[1]));
        Attempts.print(file.read(parts[0].clear(), FAR + 4), parts[0].array(), file.size());
        try (FileChannel copy = FileChannel.open(Path.of("copy"), CREATE, WRITE)) {
            Attempts.print(file.transferTo(FAR, 99, copy), copy.transferFrom(file.position(1), 8, 3));
        }
        Attempts.print(Files.readString(Path.of("copy")));
    }

    static void mappings(FileChannel file) throws IOException {
        MappedByteBuffer shared = file.map(MapMode.READ_WRITE, FAR, 16);
        shared.putLong(1, 0x0102030405060708L);
        shared.force();
        file.map(MapMode.PRIVATE, FAR, 16).put(2, (byte) 99);
        MappedByteBuffer view = file.map(MapMode.READ_ONLY, FAR, 16).load();
        Attempts.print(view.order(ByteOrder.LITTLE_ENDIAN).getInt(1), view.isLoaded(), file.size());
        Attempts.show("read-only", () -> view.put((byte) 1));
    }

    /** Forgotten buffers are freed: together these are far over the limit. */
    static void directBuffers() {
        long sum = 0;
        for (int i = 0; i < 24; i++) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20).putDouble(3, i);
            buffer.position(17).slice().asIntBuffer().put(new int[] {i, 1, 2, 3, 4, 5, 6, 7});
            sum += (long) buffer.getDouble(3) + buffer.getShort(19) + buffer.get(99_999);
        }
        Attempts.print(sum);
    }
}
