package fulmar.classpath;

import fulmar.Vm;

/** The bytes of a packed file or jar, which can be read from any position. */
abstract class Contents {
    final int size;

    Contents(int size) {
        this.size = size;
    }

    static Contents of(Node file) {
        return switch (file.kind) {
            case Node.JAR -> new JarImage(file);
            case Node.RESOURCE -> new Part(Vm.findResource(file.path, file.value), 0, file.size());
            case Node.CLASS_FILE -> of(ClassFiles.inflate(file));
            default -> throw ClassFiles.notPacked(file);
        };
    }

    static Contents of(byte[] bytes) {
        return new InHeap(bytes);
    }

    /** Fills as much of the buffer as there are bytes for, and returns how many. */
    final int read(int position, byte[] buffer) {
        int count = Math.min(buffer.length, size - position);
        copy(position, buffer, 0, count);
        return count;
    }

    /** Both ranges are within their bounds. */
    abstract void copy(int position, byte[] buffer, int offset, int count);

    /** All or some of one of the packed file's resources. */
    static final class Part extends Contents {
        private final int resource;
        private final int start;

        Part(int resource, int start, int size) {
            super(size);
            this.resource = resource;
            this.start = start;
        }

        @Override
        void copy(int position, byte[] buffer, int offset, int count) {
            Vm.readResource(resource, start + position, buffer, offset, count);
        }
    }

    private static final class InHeap extends Contents {
        private final byte[] bytes;

        InHeap(byte[] bytes) {
            super(bytes.length);
            this.bytes = bytes;
        }

        @Override
        void copy(int position, byte[] buffer, int offset, int count) {
            System.arraycopy(bytes, position, buffer, offset, count);
        }
    }
}
