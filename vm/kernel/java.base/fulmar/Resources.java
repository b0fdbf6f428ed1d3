package fulmar;

import fulmar.os.Struct;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/**
 * The packed file's resources, which are read where they are mapped. The library's come before the program's of the
 * same name. A program sees its own through {@code fulmar.classpath}.
 */
public final class Resources {
    private Resources() {}

    public static boolean exists(String name) {
        return Vm.resource(name, 0) >= 0;
    }

    /** The first resource of this name in class-path order, or null. */
    public static InputStream open(String name) {
        return open(name, 0);
    }

    /** The resource of this name that follows {@code index} others, or null. */
    public static InputStream open(String name, int index) {
        long place = Vm.resource(name, index);
        return place < 0 ? null : new MappedStream(address(place), size(place));
    }

    /** A resource that exists, as UTF-8. */
    public static String text(String name, int index) {
        long place = Vm.resource(name, index);
        byte[] bytes = new byte[size(place)];
        Unsafe.getUnsafe().copyMemory(null, address(place), bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes.length);
        return Struct.decode(bytes);
    }

    /** Each resource of this name, as UTF-8. */
    public static List<String> texts(String name) {
        ArrayList<String> texts = new ArrayList<>();
        while (Vm.resource(name, texts.size()) >= 0) {
            texts.add(text(name, texts.size()));
        }
        return texts;
    }

    /** The start of what {@link Vm#resource} found. */
    public static long address(long place) {
        return place & 0xffff_ffffL;
    }

    /** The size of what {@link Vm#resource} found, or -1. */
    public static int size(long place) {
        return (int) (place >> Integer.SIZE);
    }

    private static final class MappedStream extends InputStream {
        private static final Unsafe UNSAFE = Unsafe.getUnsafe();

        private final long end;
        private long position;
        private long mark;

        MappedStream(long address, int size) {
            position = address;
            mark = address;
            end = address + size;
        }

        @Override
        public synchronized int read() {
            return position < end ? UNSAFE.getByte(position++) & 0xff : -1;
        }

        @Override
        public synchronized int read(byte[] bytes, int offset, int length) {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            int count = Math.min(length, available());
            UNSAFE.copyMemory(null, position, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) offset, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public synchronized long skip(long count) {
            long skipped = Math.max(0, Math.min(count, available()));
            position += skipped;
            return skipped;
        }

        @Override
        public synchronized int available() {
            return (int) (end - position);
        }

        @Override
        public boolean markSupported() {
            return true;
        }

        @Override
        public synchronized void mark(int limit) {
            mark = position;
        }

        @Override
        public synchronized void reset() {
            position = mark;
        }
    }
}
