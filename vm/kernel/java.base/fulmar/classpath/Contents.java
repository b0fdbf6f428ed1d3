package fulmar.classpath;

import fulmar.Resources;
import fulmar.Vm;
import jdk.internal.misc.Unsafe;

/** The bytes of a packed file or jar, which can be read from any position. */
abstract class Contents {
    final int size;

    Contents(int size) {
        this.size = size;
    }

    static Contents of(Node file) {
        return switch (file.kind) {
            case Node.JAR -> new JarImage(file);
            case Node.RESOURCE -> mapped(Vm.resource(file.path, file.value));
            case Node.CLASS_FILE -> of(ClassFiles.inflate(file));
            default -> throw ClassFiles.notPacked(file);
        };
    }

    static Contents of(byte[] bytes) {
        return new Memory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes.length);
    }

    /** Takes what {@link Vm#resource} gives. */
    static Contents mapped(long place) {
        return new Memory(null, Resources.address(place), Resources.size(place));
    }

    /** Fills as much of the buffer as there are bytes for, and returns how many. */
    final int read(int position, byte[] buffer) {
        int count = Math.min(buffer.length, size - position);
        copy(position, buffer, 0, count);
        return count;
    }

    /** Both ranges are within their bounds. */
    abstract void copy(int position, byte[] buffer, int offset, int count);

    private static final class Memory extends Contents {
        private final Object base;
        private final long start;

        Memory(Object base, long start, int size) {
            super(size);
            this.base = base;
            this.start = start;
        }

        @Override
        void copy(int position, byte[] buffer, int offset, int count) {
            Unsafe.getUnsafe().copyMemory(
                    base, start + position, buffer, Unsafe.ARRAY_BYTE_BASE_OFFSET + offset, count);
        }
    }
}
